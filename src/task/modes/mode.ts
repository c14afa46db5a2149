import type { ByteSource } from '../../core/bytes.ts';
import { UsageError } from '../../core/errors.ts';
import type { Limits } from '../../core/limits.ts';
import type { ProblemTest } from '../../core/test.ts';
import type { Executor, Job } from '../../exec/executor.ts';
import type { Fault } from '../../exec/precedence.ts';
import type { Problem } from '../../problem/problem.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { RunResult } from '../../runner/runner.ts';
import type { TaskChecker } from '../checker.ts';
import type { Ruling } from '../referee.ts';

/** How one run of a submission ended. It is valid only inside the callback that receives it. */
export interface Ending {
  readonly run: RunResult;
  /** Undefined where the program wrote no output file. */
  readonly output: ByteSource | undefined;
  readonly outcome: Ruling | Fault;
  /** What this mode adds to the result. */
  readonly extra?: Pick<TestResult, 'hint' | 'transcript'>;
}

/** What runs the program. */
export type Runs = Pick<Executor, 'execute' | 'executeOnce'>;

export function withJobs(runs: Runs, changed: (job: Job) => Job): Runs {
  return {
    execute: (job, inspect) => runs.execute(changed(job), inspect),
    executeOnce: (job, inspect) => runs.executeOnce(changed(job), inspect),
  };
}

/** Each of these runs also gets the files in its working folder, and any arguments. */
export function withFiles(runs: Runs, files: ReadonlyMap<string, ByteSource>, args?: readonly string[]): Runs {
  return withJobs(runs, (job) => ({ args, ...job, files: new Map([...files, ...(job.files ?? [])]) }));
}

/** One way in which a program gets a test and gives its answer. Each has a file here. */
export interface TaskMode {
  readonly isInteractive: boolean;
  /** Whether the first run takes the user's own streams. */
  readonly isLive?: boolean;
  /** False where the interactor, or the checker of several passes, alone gives the verdict. */
  readonly needsAnswers: boolean;
  /** Names the checker and the interactor, alike on every machine. */
  readonly identity: unknown;
  run<Result>(executor: Runs, test: ProblemTest, limits: Limits, inspect: (ending: Ending) => Result): Promise<Result>;
}

export type LiveMode = (check: TaskChecker['check']) => TaskMode['run'];

/** For what needs a program, where the problem takes outputs. */
export function refuseOutputOnly({ problem }: { readonly problem: Problem }): void {
  if (!problem.outputOnly) return;
  throw new UsageError(`${problem.id} is output-only: judge takes a folder or a zip of outputs, and run makes them`);
}
