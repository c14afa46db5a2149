import { digestOf } from '../core/digest.ts';
import { progressCounter } from '../core/events.ts';
import { workInOrder } from '../core/in-order.ts';
import type { OptionNames } from '../core/options.ts';
import { checkShard, isInShard, type Shard } from '../core/shard.ts';
import { isFolder } from '../files/paths.ts';
import type { JudgeReport } from '../report/schema/judge.ts';
import type { InputOverrides } from '../task/overrides.ts';
import { maxScoreOf } from '../task/score.ts';
import type { Task } from '../task/task.ts';
import { requireValidInputs } from '../task/validators.ts';
import { withAnswersLocked } from './class/answers.ts';
import { type FileFinder, findSubmissions } from './class/find.ts';
import { newFoldersIn } from './class/keep-out.ts';
import {
  type CacheOptions,
  DEBUG_OPTIONS,
  type DebugOptions,
  enter,
  RUN_OPTIONS,
  type RunOptions,
} from './entrance.ts';
import { findCauses } from './judging/causes.ts';
import { inRunningOrder, onlyTests } from './judging/choice.ts';
import { buildOptionsOf, type Judged, judgeFile } from './judging/file.ts';
import { testFinder } from './judging/test-finder.ts';
import { outputSaver } from './saved-output.ts';
import type { Finder } from './surroundings.ts';

export interface JudgeOptions
  extends RunOptions,
    DebugOptions,
    CacheOptions,
    Pick<InputOverrides, 'input' | 'validator'> {
  /** Sources, executables, scripts, or folders of them or of contestants' folders. */
  readonly programs: readonly string[];
  /** A folder or zip of tests. Default: the problem's, or those beside the source. */
  readonly tests?: string;
  /** Where an input has answers that differ, such as 1.ans and 1.out: the word in the names of the right ones. */
  readonly answers?: string;
  /** Only the tests with these names, glob patterns or input files. */
  readonly only?: readonly string[];
  /** The name of a test to run before the others, if there is such a test. */
  readonly first?: string;
  /** The name of the source to take from each contestant's folder. Default: the problem's `io` name or its id. */
  readonly task?: string;
  /** Scores as that contest does. */
  readonly rules?: 'noi';
  readonly shard?: Shard;
  /** Stops each program at its first failing test. */
  readonly failFast?: boolean;
  /** A folder for the whole output of every failing test. */
  readonly saveOutput?: string;
  /** The folders that the caller will write reports in. One that is a contestant's is refused before any judging. */
  readonly reportFolders?: readonly string[];
  /** Solves a puzzle's tests, for the plots and paths of the HTML page. Default: only in a shard. */
  readonly depths?: boolean;
  /** Gets the report as soon as it has every verdict, before any cause is looked for. */
  readonly onVerdict?: (report: JudgeReport) => void | Promise<void>;
}

export const JUDGE_OPTIONS: OptionNames<JudgeOptions> = {
  ...RUN_OPTIONS,
  ...DEBUG_OPTIONS,
  onVerdict: true,
  input: true,
  validator: true,
  programs: true,
  tests: true,
  answers: true,
  only: true,
  first: true,
  task: true,
  cache: true,
  rules: true,
  shard: true,
  failFast: true,
  saveOutput: true,
  reportFolders: true,
  depths: true,
};

export function writtenFoldersOf({ reportFolders = [], saveOutput }: Partial<JudgeOptions>): string[] {
  return [reportFolders, saveOutput === undefined ? [] : newFoldersIn(saveOutput)].flat();
}

async function judgeTask(
  task: Task,
  options: JudgeOptions,
  findFiles: FileFinder,
  startedAtMs: number,
): Promise<JudgeReport> {
  const { host } = task;
  const { failFast, saveOutput, debug, onVerdict } = options;
  const shard = options.shard && checkShard(options.shard);
  const { tests: everyTest, plan, widestLimits } = await task.tests();
  const chosen = options.only === undefined ? everyTest : await onlyTests(everyTest, options.only);
  // Shards are dealt out and merged by position, so each must see the same order.
  const allTests = inRunningOrder(chosen, shard ? undefined : options.first);
  const tests = allTests.filter((_, position) => isInShard(position, shard));
  const files = await findFiles(task);
  const { needsAnswers } = await task.mode();
  const unanswered = allTests.filter((test) => needsAnswers && test.unanswered).map(({ name }) => name);
  await requireValidInputs(tests, await task.validators(), host);

  const judged: Judged[] = [];
  const advance = progressCounter('Judging', files.length * tests.length, host);
  const judgeAll = (): Promise<void> =>
    workInOrder({
      items: files,
      lanes: Math.min(host.jobs, files.length),
      signal: host.signal,
      work: (file, position) => {
        // Each lane of a program costs a sandbox, so many programs get one lane each, and the last few get more.
        const lanes = Math.ceil(host.jobs / (files.length - position));
        const saver = saveOutput === undefined ? undefined : outputSaver(saveOutput, file.path);
        const buildOptions = buildOptionsOf(task, file, debug);
        const judging = {
          tests,
          plan,
          widestLimits,
          lanes,
          advance,
          failFast,
          saveOutput: saver,
          debug: debug ? buildOptions : undefined,
        };
        return judgeFile(task, file, buildOptions, judging, !!shard);
      },
      collect: (one: Judged) => judged.push(one),
    });
  // Each shard reads every answer, for its fingerprint, and others may be running on this machine.
  const isClass = !shard && files.some(({ contestant }) => contestant !== undefined);
  await (isClass ? withAnswersLocked(everyTest, host, judgeAll) : judgeAll());

  const withDepth = (options.depths ?? shard) ? await task.model?.study?.(tests) : undefined;
  const job = shard && [
    await task.key(),
    plan,
    judged.map(({ digest }) => digest),
    allTests.map(({ name, limits, checkerArgs }) => [name, limits, checkerArgs]),
  ];
  const report: JudgeReport = {
    command: 'judge',
    ...(await task.header()),
    rules: options.rules,
    reuse: host.cache?.reuse,
    shard: shard ?? null,
    fingerprint: job
      ? digestOf(
          job,
          allTests.flatMap(({ input, answer }) => [input, answer]),
        )
      : null,
    foundTests: task.testChoice.description,
    unanswered: unanswered.length > 0 ? unanswered : undefined,
    testCount: tests.length,
    maxScore: maxScoreOf(plan),
    subtasks: plan,
    submissions: judged.map(({ result }) => (withDepth ? { ...result, tests: result.tests.map(withDepth) } : result)),
    durationMs: Math.round(performance.now() - startedAtMs),
  };
  await onVerdict?.(report);
  if (task.problem.outputOnly) return report;
  // A class shows no failure in full, and would wait for one more build of each source.
  if (!(options.diagnose ?? (files.length === 1 && files[0].contestant === undefined))) return report;
  const suspects = files.map((file, position) => ({
    path: file.path,
    buildOptions: buildOptionsOf(task, file, debug),
    results: report.submissions[position].tests,
  }));
  const withCause = await findCauses(task, suspects, tests);
  return { ...report, submissions: report.submissions.map((one) => ({ ...one, tests: one.tests.map(withCause) })) };
}

/** As `judge`, for a caller that has its own way to find the submissions. */
export async function judgeFiles(options: JudgeOptions, findFiles: FileFinder): Promise<JudgeReport> {
  const { programs, answers } = options;
  const findTests = testFinder(options);
  const find: Finder = async (problem, host) => {
    const found = await findTests(problem, host);
    return { ...found, testChoice: { ...found.testChoice, answers, keepsUnanswered: true } };
  };
  const noi = options.rules === undefined ? undefined : (await import('./contest/noi.ts')).rulesFor(options);
  const reusesResults = Array.isArray(programs) && programs.some(isFolder);
  const call = { name: 'judge', optionNames: JUDGE_OPTIONS, programs, find, reusesResults, prepare: noi?.prepare };
  const startedAtMs = performance.now();
  return enter(call, options, (task) => judgeTask(task, options, noi?.applyTo(findFiles) ?? findFiles, startedAtMs));
}

/** Judges each program on each test. */
export function judge(options: JudgeOptions): Promise<JudgeReport> {
  return judgeFiles(options, (task) =>
    findSubmissions(task, options.programs, {
      testsPath: task.problem.testsPath,
      sourceName: options.task,
      writtenFolders: writtenFoldersOf(options),
    }),
  );
}
