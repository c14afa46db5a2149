import { digestOf } from '../core/digest.ts';
import { UsageError } from '../core/errors.ts';
import type { Problem } from '../core/problem.ts';
import { checkShard, isInShard, type Shard } from '../core/shard.ts';
import type { TestCase } from '../core/test-case.ts';
import { loadProblem } from '../problems/load.ts';
import { judgeEntrant } from './class/judge-entrant.ts';
import { withDepths } from './depths.ts';
import { workInOrder } from './in-order.ts';
import type { Entry } from './judge-submission.ts';
import { openProblemTests } from './problem-tests.ts';
import { type JudgeReport, REPORT_FORMAT_VERSION } from './results.ts';
import { openSession, type RunOptions } from './session.ts';
import { findSubmissions, isFolder, type SubmissionOptions } from './submissions.ts';

export interface JudgeOptions extends RunOptions, SubmissionOptions {
  /** Default: p1379, or none if `tests` is given. */
  readonly problem?: Problem;
  /** A folder or zip of tests. Default: the problem's. */
  readonly tests?: string;
  readonly shard?: Shard;
  /** Stops each program at its first failing test. */
  readonly failFast?: boolean;
  /** A folder for the whole output of every failing test. */
  readonly saveOutput?: string;
  /** Solves a puzzle's tests, for the plots and paths of the HTML page. Default: only in a shard. */
  readonly depths?: boolean;
}

/** An input that breaks the problem's rules is the setter's mistake, and must not become a contestant's verdict. */
function validateInputs(tests: readonly TestCase[], problem: Problem | undefined): void {
  for (const { name, input, inputPath = name } of tests) {
    try {
      problem?.validateInput?.(input);
    } catch (error) {
      if (!(error instanceof UsageError) || error.message.includes(inputPath)) throw error;
      throw new UsageError(`${inputPath} is not a valid input of ${problem?.id}: ${error.message}`);
    }
  }
}

/** Judges each program on each test. */
export async function judge(options: JudgeOptions): Promise<JudgeReport> {
  const startedAtMs = performance.now();
  const shard = options.shard && checkShard(options.shard);
  const problem = options.problem ?? (options.tests === undefined ? await loadProblem() : undefined);
  const testsPath = options.tests ?? problem?.testsPath ?? '';
  const session = await openSession(problem, options, [testsPath, ...options.programs.filter(isFolder)]);
  const submissions = findSubmissions({ session, problem, testsPath }, options);
  const testSet = await openProblemTests(problem, options);
  try {
    const tests = testSet.tests.filter((_, position) => isInShard(position, shard));
    validateInputs(tests, problem);
    const entries: Entry[] = [];
    const jobs = session.pool.size;
    const total = submissions.length * tests.length;
    let done = 0;
    const advance = (count: number): void => {
      done += count;
      options.onEvent?.({ type: 'progress', label: 'Judging', done, total });
    };
    await workInOrder({
      items: submissions,
      lanes: Math.min(jobs, submissions.length),
      signal: options.signal,
      collect: (entry: Entry) => entries.push(entry),
      work: (submission, position) => {
        // Each lane of a program costs a sandbox, so many programs get one lane each, and the last few get more.
        const lanes = Math.ceil(jobs / (submissions.length - position));
        return judgeEntrant(submission, { session, problem, tests, lanes, advance }, options);
      },
    });
    const results = entries.map(({ result }) => result);
    const puzzle = (options.depths ?? shard) ? problem?.puzzle : undefined;
    const fingerprint = (): string =>
      digestOf(
        [session.settings, entries.map(({ digest }) => digest()), testSet.tests.map(({ name }) => name)],
        testSet.tests.flatMap(({ input, answer }) => [input, answer]),
      );
    return {
      formatVersion: REPORT_FORMAT_VERSION,
      command: 'judge',
      problem: problem?.id ?? null,
      limits: session.limits,
      timeFactor: session.timeFactor,
      runner: session.runner.info,
      shard: shard ?? null,
      fingerprint: shard ? fingerprint() : null,
      durationMs: Math.round(performance.now() - startedAtMs),
      testCount: tests.length,
      submissions: puzzle ? await withDepths(results, tests, puzzle, options) : results,
    };
  } finally {
    testSet.close();
  }
}
