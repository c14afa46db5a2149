// The least round time limit that keeps the problem's margin above every run that must fit.

import { maxOf } from '../../core/numbers.ts';
import { chargedMs } from '../../exec/precedence.ts';
import { timingOf } from '../../problem/problem.ts';
import type { TimeLimitSuggestion } from '../../report/schema/check.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { Task } from '../../task/task.ts';
import type { JudgedSolution } from './solutions.ts';
import { runsThatMustFit, timeLimitMsOf, timeUnder } from './timing.ts';

function roundedUp(durationMs: number): number {
  const stepMs = durationMs <= 1000 ? 100 : 500;
  return Math.max(1, Math.ceil(durationMs / stepMs)) * stepMs;
}

/** A run that was stopped is made again with the jury's time. Undefined if even that is too little. */
async function finished(task: Task, { solution }: JudgedSolution, run: TestResult): Promise<TestResult | undefined> {
  if (run.verdict !== 'TLE') return run;
  const again = await timeUnder(task, solution, run.name, task.jury.limits.timeMs / task.limits.timeMs);
  return again.verdict === 'TLE' ? undefined : { ...again, limits: run.limits };
}

/** Null where there is no run that must fit, or one that does not end. */
export async function suggestTimeLimit(
  task: Task,
  judged: readonly JudgedSolution[],
): Promise<TimeLimitSuggestion | null> {
  const timings: { solution: string; test: string; slowestMs: number; share: number }[] = [];
  for (const one of judged) {
    for (const first of await runsThatMustFit(task, one)) {
      const run = await finished(task, one, first);
      if (!run) return null;
      // A test or a language may have a limit of its own.
      const share = chargedMs(run) / timeLimitMsOf(task, run);
      timings.push({ solution: one.solution.name, test: run.name, slowestMs: chargedMs(run), share });
    }
  }
  const largest = maxOf(timings.map(({ share }) => share));
  const slowest = timings.find(({ share }) => share === largest);
  if (!slowest) return null;
  const { share, ...run } = slowest;
  const { acceptedFactor } = timingOf(task.problem);
  return { timeMs: roundedUp((acceptedFactor * share * task.limits.timeMs) / task.timeFactor), ...run };
}
