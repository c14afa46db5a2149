import type { BuiltProgram } from '../build/builder.ts';
import type { BuildOptions } from '../build/options.ts';
import { workInOrder } from '../core/in-order.ts';
import { shownPath } from '../core/shown-path.ts';
import type { ProblemTest } from '../core/test.ts';
import { overallVerdict } from '../exec/precedence.ts';
import type { TestResult } from '../report/schema/common.ts';
import type { SubmissionResult } from '../report/schema/judge.ts';
import { scoreOf } from './score.ts';
import type { OutputSaver } from './submission.ts';
import type { Task } from './task.ts';
import type { TestSet } from './test-set.ts';

export interface Judging extends TestSet {
  /** How many of its tests may run at once. */
  readonly lanes: number;
  /** Told how many more tests are out of the way. */
  readonly advance: (testCount: number) => void;
  /** Stops at the first failing test. */
  readonly failFast?: boolean;
  /** Whether a test is left out, given the results before it. More results never bring one back. */
  readonly isNeedless?: (test: ProblemTest, earlier: readonly TestResult[]) => boolean;
  readonly saveOutput?: OutputSaver;
  /** Gives the result of a test that needs no run. */
  readonly foregone?: (built: BuiltProgram, test: ProblemTest) => TestResult | undefined;
  /**
   * Makes whatever the sanitizers find an RE. These are the options that the program was built with, which `debugging`
   * gives. A language that has no sanitizer is judged as usual.
   */
  readonly debug?: BuildOptions;
}

/** Gives the results of one submission. */
export interface TestJudge {
  readonly judge: (test: ProblemTest) => TestResult | Promise<TestResult>;
  readonly hasJuryHung: () => boolean;
}

/** Takes the submission at `path` through the tests, and scores it. With no `judge`, it did not compile. */
export async function judgeTests(
  task: Task,
  path: string,
  { tests, plan, lanes, advance, failFast = false, isNeedless }: Judging,
  judge: TestJudge | undefined,
): Promise<Omit<SubmissionResult, 'language' | 'compilerOutput'>> {
  const { onEvent, signal } = task.host;
  const program = shownPath(path);
  const results: TestResult[] = [];
  if (judge) {
    advance(0);
    await workInOrder({
      items: tests,
      lanes,
      signal,
      work: (test) => (isNeedless?.(test, results) ? undefined : judge.judge(test)),
      isLast: (result) =>
        !!result && ((failFast && result.verdict !== 'AC') || (result.verdict === 'JE' && judge.hasJuryHung())),
      collect: (result, test) => {
        // Another lane may have started it before the results that make it needless were in.
        if (!result || isNeedless?.(test, results)) return;
        const { name, verdict, cpuMs, wallMs, memoryKiB, message } = result;
        results.push(task.model?.illustrate?.(result) ?? result);
        onEvent({ type: 'test', program, name, verdict, cpuMs, wallMs, memoryKiB, message });
        advance(1);
      },
    });
  }
  advance(tests.length - results.length);
  const verdict = judge ? overallVerdict(results.map((result) => result.verdict)) : 'CE';
  const scores = scoreOf(results, tests.length, plan);
  onEvent({ type: 'submission', program, verdict, score: scores.score });
  return { program, verdict, ...scores, tests: results };
}
