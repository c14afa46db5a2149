// What the margins and the suggested time limit both rest on.

import type { Limits } from '../../core/limits.ts';
import type { DeclaredSolution } from '../../core/program.ts';
import type { TestResult } from '../../report/schema/common.ts';
import { judgeOwnProgram } from '../../task/judge-submission.ts';
import { limitsOf } from '../../task/submission.ts';
import type { Task } from '../../task/task.ts';
import { boundingTests } from '../../task/time-limit.ts';
import type { JudgedSolution } from './solutions.ts';

export function timeLimitMsOf(task: Task, run: TestResult): number {
  return run.limits?.timeMs ?? task.limits.timeMs;
}

/** Whether it has no points to spare above the score that its setter declares. Other judges have their own rules. */
function needsEveryPoint({ problem }: Task, { solution, result }: JudgedSolution): boolean {
  if (!result || problem.origin === 'package') return false;
  return solution.expectations.some(({ score }) => score && score.min > 0 && result.score <= score.min);
}

/** Those of an accepted solution, and those that earn any other the score or the subtasks that it is declared to get. */
export async function runsThatMustFit(task: Task, judged: JudgedSolution): Promise<TestResult[]> {
  const { solution, result } = judged;
  const runs = result?.tests ?? [];
  const isTight = needsEveryPoint(task, judged);
  const scored = isTight ? (result?.subtasks ?? []).filter(({ score }) => score > 0).map(({ name }) => name) : [];
  const needed = [...solution.expectations.flatMap(({ solves = [] }) => solves), ...scored];
  const { plan = [] } = await task.tests();
  const inSubtasks = plan.flatMap(({ name, tests }) => (needed.includes(name) ? tests : []));
  const names = new Set((isTight && !result?.subtasks?.length ? runs : inSubtasks).map(({ name }) => name));
  const earning = runs.filter(({ name, verdict }) => verdict === 'AC' && names.has(name));
  return [...new Set([...(await boundingTests(solution, 'below', runs)), ...earning])];
}

/** Runs a solution on one test, with `factor` times the limit. */
export async function timeUnder(
  task: Task,
  { name, program }: DeclaredSolution,
  testName: string,
  factor: number,
): Promise<TestResult> {
  const scaled = (limits: Limits): Limits => ({ ...limits, timeMs: Math.ceil(factor * limits.timeMs) });
  const set = await task.tests();
  const widestLimits = factor > 1 ? scaled(set.widestLimits) : set.widestLimits;
  const tests = set.tests
    .filter((test) => test.name === testName)
    .map((test) => ({ ...test, limits: scaled(limitsOf(task, test)) }));
  return (await judgeOwnProgram(task, `Timing ${name}`, program, { tests, widestLimits })).tests[0];
}
