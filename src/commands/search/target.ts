import type { ByteSource } from '../../core/bytes.ts';
import { digestOf } from '../../core/digest.ts';
import { JudgeError, UsageError } from '../../core/errors.ts';
import type { OptionNames } from '../../core/options.ts';
import type { Shard } from '../../core/shard.ts';
import { isNative } from '../../exec/host.ts';
import { cleanBytes } from '../../files/clean.ts';
import type { DescentSite } from '../../inputs/descent.ts';
import { type Input, type JudgeInput, NO_ANSWER } from '../../inputs/input.ts';
import type { InputSpace, Reference } from '../../inputs/space.ts';
import type { Problem } from '../../problem/problem.ts';
import type { ReportHeader, TestResult } from '../../report/schema/common.ts';
import type { Counterexample, FuzzReport } from '../../report/schema/search.ts';
import type { PuzzleOptions } from '../../sliding/model.ts';
import { requireOracle, rulesForSolver, type SolverFunction, solverJudge } from '../../sliding/solver-function.ts';
import { refuseOutputOnly } from '../../task/modes/mode.ts';
import type { InputOverrides } from '../../task/overrides.ts';
import { noReferenceError } from '../../task/reference.ts';
import { Submission } from '../../task/submission.ts';
import type { Task } from '../../task/task.ts';
import { type Call, enter, RUN_OPTIONS, type RunOptions } from '../entrance.ts';
import { Answers } from './answers.ts';

export const TEST_NAME = 'counterexample';

/** What fuzz and verify share. */
export interface SearchOptions extends RunOptions, PuzzleOptions, Omit<InputOverrides, 'gen' | 'maxSize'> {
  /** A source, executable or script. With neither this nor `solver`, the reference solver is checked. */
  readonly program?: string;
  /** A function to check in this process, instead of a program. */
  readonly solver?: SolverFunction;
  readonly shard?: Shard;
  /** The most runs to spend on shrinking a failure. */
  readonly shrinkRuns?: number;
  /** Where counterexamples are saved, in a subfolder for each problem. Default: they are not. */
  readonly saveFolder?: string;
  /** False does not look for the cause of a failure. */
  readonly diagnose?: boolean;
}

export const SEARCH_OPTIONS: OptionNames<SearchOptions> = {
  ...RUN_OPTIONS,
  depth: true,
  goal: true,
  reference: true,
  input: true,
  where: true,
  diagnose: true,
  validator: true,
  program: true,
  solver: true,
  shard: true,
  shrinkRuns: true,
  saveFolder: true,
};

/** A submission, and the inputs to try on it. */
export interface Target {
  readonly task: Task;
  readonly space: InputSpace;
  /** Undefined where the inputs go unanswered. */
  readonly reference: Reference | undefined;
  readonly answers: Answers;
  readonly admit: DescentSite['admit'];
  readonly name: string;
  /** False for a function, which runs in this process. */
  readonly isProgram: boolean;
  readonly lanes: number;
  /** Making an input, answering it and running it take about a millisecond each. */
  readonly startsQuickly: boolean;
  readonly compilerOutput: string;
  /** Names the submission and all that decides its verdicts, alike on every machine. */
  readonly identity: () => Promise<unknown>;
  /** Names its build on this machine. Undefined where a function gives or checks the answers: it may change unseen. */
  readonly buildDigest: (() => string) | undefined;
  /** Undefined after a compile error. It waits for the reference as long as the jury may take. */
  readonly judge: JudgeInput | undefined;
  /** The same, with the answer that `answerOf` gives. Undefined where that gives none. */
  readonly judgeWith: (
    input: Input,
    answerOf: () => Promise<ByteSource | undefined>,
  ) => Promise<TestResult | undefined>;
}

/** A function, or the built-in reference solver, and how many calls of it may wait at once. */
export interface Solver {
  readonly solver: SolverFunction;
  readonly name: string;
  readonly lanes: number;
}

/** Lends `work` the program as a target, and ends it afterwards. */
export async function withProgram<Result>(
  task: Task,
  path: string,
  work: (target: Target) => Promise<Result>,
): Promise<Result> {
  refuseOutputOnly(task);
  const [space, { admit, identity }, reference] = [
    await task.inputs(),
    await task.validators(),
    await task.reference(),
  ];
  // A format reaches the largest sizes and the extreme values, where much can be found with no answer.
  if (!reference && !task.problem.format) throw noReferenceError(task.problem);
  const { mayChangeUnseen } = await task.checker();
  const built = await task.build(path);
  const jury = [reference?.identity ?? [], ...identity].flat();
  const submission = await Submission.start(task, built);

  const answers = new Answers(task, reference);

  const judgeWith: Target['judgeWith'] = async (input, answerOf) => {
    let answer: ByteSource | undefined;
    try {
      answer = await answerOf();
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
      // The submission is not run on an input that has no answer, so nothing is measured.
      return { name: TEST_NAME, verdict: 'JE', cpuMs: null, wallMs: 0, memoryKiB: null, message: error.message };
    }
    const test = { name: TEST_NAME, input: input.bytes, savedAnswer: answer };
    return answer && submission?.judge({ ...test, answer: answer === NO_ANSWER ? answer : cleanBytes(answer) });
  };
  const judge = (input: Input): Promise<TestResult | undefined> =>
    judgeWith(input, async () => (await answers.of(input)) ?? NO_ANSWER);

  return work({
    task,
    space,
    reference,
    answers,
    admit,
    name: path,
    isProgram: true,
    lanes: task.host.jobs,
    startsQuickly: isNative(submission?.executor) && space.startsQuickly && (reference?.startsQuickly ?? true),
    compilerOutput: built.compilerOutput,
    identity: async () => [await task.key(), built.digest(), ...jury],
    buildDigest: mayChangeUnseen ? undefined : built.buildDigest,
    judge: submission && (judge as JudgeInput),
    judgeWith,
  }).finally(() => Promise.all([submission?.close(), answers.close()]));
}

async function solverTarget(task: Task, { solver, name, lanes }: Solver): Promise<Target> {
  const [reference, judge] = [await task.reference(), solverJudge(solver, TEST_NAME)];
  return {
    task,
    space: await task.inputs(),
    reference,
    answers: new Answers(task, reference),
    admit: async (input) => input,
    name,
    isProgram: false,
    lanes,
    startsQuickly: true,
    compilerOutput: '',
    identity: async () => name,
    buildDigest: undefined,
    judge,
    judgeWith: judge,
  };
}

/**
 * Enters a search. Where the options name nothing to test, that is the `builtIn` reference solver, which with `anyPair`
 * is tried on more than the problem's own boards.
 */
export function enterSearch<Result>(
  call: Call,
  options: SearchOptions & InputOverrides,
  builtIn: Omit<Solver, 'name'> & { readonly anyPair: boolean },
  work: (target: Target) => Promise<Result>,
): Promise<Result> {
  const { program, solver, saveFolder, gen, reference } = options;
  if (program !== undefined) {
    return enter(call, options, (task) => {
      if (solver) throw new UsageError('give a program or a solver, not both');
      task.hide(saveFolder);
      return withProgram(task, program, work);
    });
  }
  function prepare(problem: Problem): Problem {
    const { id, puzzle } = problem;
    if (!puzzle || (gen ?? reference) !== undefined)
      throw new UsageError('name the program to compare with the reference');
    if (!solver) requireOracle(id, puzzle);
    // The problem's validators read its own framing, and not a function's.
    return { ...problem, puzzle: rulesForSolver(puzzle, !solver && builtIn.anyPair), validators: [] };
  }
  const tested = solver
    ? { solver, name: solver.name || 'the solver', lanes: 1 }
    : { ...builtIn, name: 'the reference solver' };
  return enter({ ...call, prepare }, options, async (task) => work(await solverTarget(task, tested)));
}

/** The fields that the reports of fuzz and verify share. `job` is what their shards must agree on. */
export async function searchReport(
  target: Target,
  shard: Shard | undefined,
  job: unknown,
  counterexample: Counterexample | null,
): Promise<
  Omit<ReportHeader, 'durationMs'> & Pick<FuzzReport, 'program' | 'verdict' | 'counterexample' | 'compilerOutput'>
> {
  return {
    ...(await target.task.header(target.isProgram)),
    shard: shard ?? null,
    fingerprint: shard ? digestOf(job) : null,
    program: target.name,
    verdict: target.judge ? (counterexample?.verdict ?? 'AC') : 'CE',
    counterexample,
    compilerOutput: target.compilerOutput,
  };
}
