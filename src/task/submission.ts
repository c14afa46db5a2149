import { basename } from 'node:path';
import type { BuiltProgram } from '../build/builder.ts';
import type { ByteSource } from '../core/bytes.ts';
import type { Limits } from '../core/limits.ts';
import { ends } from '../core/preview.ts';
import type { ProblemTest } from '../core/test.ts';
import { KIB } from '../core/units.ts';
import { Executor } from '../exec/executor.ts';
import { describeFailure } from '../exec/failure.ts';
import { workFilesOf } from '../exec/file-io.ts';
import { PROGRAM_PATH } from '../files/temporary-folder.ts';
import type { TestResult } from '../report/schema/common.ts';
import type { RunResult } from '../runner/runner.ts';
import { Hints } from './hints.ts';
import { type Ending, type Runs, type TaskMode, withFiles, withJobs } from './modes/mode.ts';
import type { Task } from './task.ts';

const STDERR_END_BYTES = 2 * KIB;
/** What an interpreter's traces call the source. */
const SOURCE_COPY = new RegExp(`${PROGRAM_PATH}main\\.(py|sh)\\b`, 'g');

/** Stores all that a run wrote, and returns the path of its output. */
export type OutputSaver = (testName: string, output: ByteSource, stderr: ByteSource) => string;

function toMicroseconds(durationMs: number): number {
  return Math.round(durationMs * 1000) / 1000;
}

export function limitsOf(task: Task, test: ProblemTest): Limits {
  return test.limits ? { ...task.limits, ...test.limits } : task.limits;
}

/** A program under test, once it has compiled. This is the one path from a run to a verdict. */
export class Submission {
  readonly executor: Executor;
  /** Set once the checker or the interactor has hung, after which more tests would mostly waste time. */
  juryHung = false;
  readonly #task: Task;
  readonly #mode: TaskMode;
  readonly #hints: Hints;
  readonly #fileName: string;
  readonly #runs: Runs;
  readonly #failedInputs = new WeakSet<ByteSource>();

  /** Undefined for a program that did not compile. No test may have more than `limits`. The caller closes it. */
  static async start(task: Task, built: BuiltProgram, limits: Limits = task.limits): Promise<Submission | undefined> {
    const { command, outOfMemory } = built;
    if (!command) return undefined;
    const [mode, runner] = [await task.mode(), await task.host.runner()];
    const site = { runner, pool: task.host.pool, signal: task.host.signal };
    const executor = new Executor({ ...command(limits), interactive: mode.isInteractive }, outOfMemory, site);
    return new Submission(task, mode, executor, built);
  }

  private constructor(task: Task, mode: TaskMode, executor: Executor, built: BuiltProgram) {
    this.#task = task;
    this.#mode = mode;
    this.#hints = new Hints(task.problem, built, executor.command);
    this.#fileName = basename(built.path);
    this.executor = executor;
    const files = workFilesOf(built);
    this.#runs = files.size > 0 ? withFiles(executor, files) : executor;
  }

  judge(test: ProblemTest, saveOutput?: OutputSaver): Promise<TestResult> {
    return this.examine(test, saveOutput, (result) => result);
  }

  /** As `judge`, for a caller that needs all that the run wrote. That is valid only inside `inspect`. */
  examine<Result>(
    test: ProblemTest,
    saveOutput: OutputSaver | undefined,
    inspect: (result: TestResult, run: RunResult) => Result,
  ): Promise<Result> {
    const { programFiles, programArgs } = test;
    let runs = programFiles || programArgs ? withFiles(this.#runs, programFiles ?? new Map(), programArgs) : this.#runs;
    // To see whether a failure comes by chance, a run must not share its luck with the one that failed.
    if (this.#failedInputs.has(test.input)) runs = withJobs(runs, (job) => ({ ...job, startsAfresh: true }));
    return this.#mode.run(runs, test, limitsOf(this.#task, test), (ending) => {
      const result = this.#resultOf(test, ending, saveOutput);
      return inspect(ending.extra ? { ...result, ...ending.extra } : result, ending.run);
    });
  }

  close(): Promise<void> {
    return this.executor.close();
  }

  #resultOf(test: ProblemTest, ending: Ending, saveOutput: OutputSaver | undefined): TestResult {
    const { run, output, outcome } = ending;
    if ('hung' in outcome && outcome.hung) this.juryHung = true;
    const stderr = ends(run.stderr, STDERR_END_BYTES).replace(SOURCE_COPY, () => this.#fileName) || undefined;
    const result: TestResult = {
      name: test.name,
      verdict: outcome.verdict,
      cpuMs: run.cpuMs === null ? null : toMicroseconds(run.cpuMs),
      wallMs: toMicroseconds(run.wallMs),
      memoryKiB: run.memoryKiB,
      limits: test.limits,
      stderr,
    };
    if (outcome.verdict === 'AC') return result;
    this.#failedInputs.add(test.input);
    const failure = describeFailure(test, output ?? [], 'difference' in outcome ? outcome.difference : undefined);
    return {
      ...result,
      credit: outcome.verdict === 'PC' ? outcome.credit : undefined,
      message: outcome.message,
      hint: this.#hints.for(test, ending, failure, stderr),
      outputPath: saveOutput?.(test.name, output ?? [], run.stderr),
      failure,
    };
  }
}
