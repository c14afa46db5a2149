// A margin is missed only if a second run, under the limit moved by that margin, says so too.

import type { DeclaredSolution } from '../../core/program.ts';
import { formatDuration } from '../../core/units.ts';
import { chargedMs } from '../../exec/precedence.ts';
import { timingOf } from '../../problem/problem.ts';
import type { CheckStep, Finding } from '../../report/schema/check.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { Task } from '../../task/task.ts';
import { boundingTests } from '../../task/time-limit.ts';
import type { JudgedSolution } from './solutions.ts';
import { skipped, step } from './step.ts';
import { runsThatMustFit, timeLimitMsOf, timeUnder } from './timing.ts';

/** The first of the suspects on which the solution needs more than `factor` times the limit. */
async function firstTimeout<Test extends { readonly name: string }>(
  task: Task,
  solution: DeclaredSolution,
  suspects: readonly Test[],
  factor: number,
): Promise<Test | undefined> {
  for (const suspect of suspects)
    if ((await timeUnder(task, solution, suspect.name, factor)).verdict === 'TLE') return suspect;
  return undefined;
}

async function barelyTooSlow(
  task: Task,
  solution: DeclaredSolution,
  runs: readonly TestResult[],
): Promise<string | undefined> {
  const { tooSlowFactor } = timingOf(task.problem);
  const timeouts = runs.filter(({ verdict }) => verdict === 'TLE');
  const bounding = await boundingTests(solution, 'above', (await task.tests()).tests);
  const notRun = bounding.filter(({ name }) => !runs.some((run) => run.name === name));
  if (await firstTimeout(task, solution, [...timeouts, ...notRun], tooSlowFactor)) return undefined;
  return `${solution.name} is barely too slow: it would pass with ${tooSlowFactor} times the limit`;
}

async function barelyInTime(
  task: Task,
  solution: DeclaredSolution,
  runs: readonly TestResult[],
): Promise<string | undefined> {
  const { acceptedFactor } = timingOf(task.problem);
  const suspects = runs.filter((run) => chargedMs(run) * acceptedFactor > timeLimitMsOf(task, run));
  const run = await firstTimeout(task, solution, suspects, 1 / acceptedFactor);
  if (!run) return undefined;
  const needs = `needs ${formatDuration(chargedMs(run))} on test ${run.name}`;
  return `${solution.name} ${needs}; the limit, ${formatDuration(timeLimitMsOf(task, run))}, should be ${acceptedFactor} times that`;
}

function runsThatMustNotFit(_: Task, { solution, result }: JudgedSolution): Promise<TestResult[]> {
  return boundingTests(solution, 'above', result?.tests ?? []);
}

export async function checkMargins(task: Task, judged: readonly JudgedSolution[]): Promise<CheckStep> {
  const { acceptedFactor, tooSlowFactor } = timingOf(task.problem);
  const sides = [
    [runsThatMustFit, barelyInTime, `AC solutions need at most 1/${acceptedFactor} of the limit`],
    [runsThatMustNotFit, barelyTooSlow, `TLE solutions need over ${tooSlowFactor} times the limit`],
  ] as const;
  const sound = judged.filter(({ findings }) => findings.length === 0);
  const confirmed = new Set<string>();
  const findings: Finding[] = [];
  for (const [runsOf, missedMargin, claim] of sides) {
    for (const one of sound) {
      const runs = await runsOf(task, one);
      if (runs.length === 0) continue;
      confirmed.add(claim);
      const message = await missedMargin(task, one.solution, runs);
      if (message) findings.push({ message, status: 1 });
    }
  }
  if (confirmed.size === 0) return skipped('margins', 'there is no accepted solution to time');
  return step('margins', [...confirmed].join('; '), findings);
}
