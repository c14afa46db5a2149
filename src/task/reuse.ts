// What decides a result on a test, and which results would come out the same again.

import { basename } from 'node:path';
import type { BuiltProgram } from '../build/builder.ts';
import { digestOf } from '../core/digest.ts';
import type { Limits } from '../core/limits.ts';
import type { ProblemTest } from '../core/test.ts';
import { BORDERLINE_FACTOR } from '../exec/executor.ts';
import { chargedMs } from '../exec/precedence.ts';
import type { Wanted } from '../exec/result-cache.ts';
import type { Problem } from '../problem/problem.ts';
import type { TestResult } from '../report/schema/common.ts';
import { FAR_OVER_MEMORY } from '../runner/broken-limit.ts';
import { limitsOf } from './submission.ts';
import type { Task } from './task.ts';

/** A run that took more than these shares of a limit may break it next time. */
const NEAR = { time: 0.5, memory: 0.8 } as const;

/** A run that broke a limit lasts only if it was stopped well past that limit, and was nowhere near the other. */
function isLasting(result: TestResult, { timeMs, memoryKiB }: Limits): boolean {
  const memoryShare = (result.memoryKiB ?? 0) / memoryKiB;
  const isMemoryClear = result.verdict === 'MLE' ? memoryShare >= FAR_OVER_MEMORY : memoryShare <= NEAR.memory;
  if (result.verdict === 'JE' || !isMemoryClear) return false;
  if (result.verdict === 'TLE') return (result.cpuMs ?? 0) >= BORDERLINE_FACTOR * timeMs;
  return chargedMs(result) <= NEAR.time * timeMs && result.wallMs <= BORDERLINE_FACTOR * timeMs;
}

/** A new test changes what the others are worth, which most checkers are never told. */
function readsPoints({ checker, interactor }: Problem): boolean {
  return [checker, interactor].some(
    (judging) => typeof judging === 'object' && (judging.protocol !== 'testlib' || judging.scores),
  );
}

/** Gives what the cache knows a ruling on each test by. `maker` names what made the output. Undefined where the checker cannot be named. */
export async function rulingDescriber(
  task: Task,
  maker: unknown,
): Promise<((test: ProblemTest) => Omit<Wanted<unknown>, 'isLasting'>) | undefined> {
  if ((await task.checker()).mayChangeUnseen) return undefined;
  const program = digestOf([maker, await task.key(), task.jury.limits]);
  const hasPoints = readsPoints(task.problem);
  return ({ input, answer, savedAnswer, submittedSource, points, programFiles, ...settings }) => ({
    program,
    settings: [settings, hasPoints && points, ...(programFiles?.keys() ?? [])],
    contents: [input, answer, ...(savedAnswer ? [savedAnswer] : []), ...(programFiles?.values() ?? [])],
  });
}

/** The same for a program's run on each test. */
export async function runDescriber(
  task: Task,
  built: BuiltProgram,
  widestLimits: Limits,
): Promise<((test: ProblemTest) => Wanted<TestResult>) | undefined> {
  // Messages give the source's name.
  const describe = await rulingDescriber(task, [built.buildDigest(), basename(built.path), widestLimits]);
  return (
    describe && ((test) => ({ ...describe(test), isLasting: (result) => isLasting(result, limitsOf(task, test)) }))
  );
}
