import { dirname } from 'node:path';
import { digestOf, sha256Of } from '../../core/digest.ts';
import type { ProblemTest } from '../../core/test.ts';
import { plural } from '../../core/units.ts';
import { isDialogue, type Problem } from '../../problem/problem.ts';
import type { CheckStep, Finding } from '../../report/schema/check.ts';
import type { PlannedSubtask } from '../../report/schema/judge.ts';
import type { Task } from '../../task/task.ts';
import type { TestSet } from '../../task/test-set.ts';
import { findInEachTest, skipped, step } from './step.ts';

function subtasksByTest(plan: readonly PlannedSubtask[] = []): Map<string, string[]> {
  const byTest = new Map<string, string[]>();
  for (const subtask of plan) {
    for (const { name } of subtask.tests) byTest.set(name, [...(byTest.get(name) ?? []), subtask.name]);
  }
  return byTest;
}

export async function checkInputs(task: Task, { tests }: TestSet): Promise<CheckStep> {
  const { isEmpty, complaint } = await task.validators();
  if (isEmpty) return skipped('inputs', 'there is no validator');
  return step('inputs', plural(tests.length, 'valid input'), await findInEachTest(task, 'Validating', 2, complaint));
}

export function checkDistinct({ problem, host: { cache } }: Task, { tests, plan }: TestSet): CheckStep {
  const subtasks = subtasksByTest(plan);
  const seen = new Map<string, ProblemTest>();
  const findings: Finding[] = [];
  for (const test of tests) {
    // Other judges have no way to put one test into two groups but to repeat it.
    const role =
      problem.origin === 'package'
        ? [test.sample ?? false, dirname(test.name), subtasks.get(test.name), test.checkerArgs]
        : [];
    const contents = isDialogue(problem) ? [test.input, test.answer] : [test.input];
    const digest = digestOf([role, contents.map((content) => cache?.sha256Of(content) ?? sha256Of(content))]);
    const twin = seen.get(digest);
    if (twin)
      findings.push({ message: `${test.inputPath ?? test.name} repeats ${twin.inputPath ?? twin.name}`, status: 2 });
    else seen.set(digest, test);
  }
  return step('distinct', 'no input repeats another', findings);
}

export function checkSubtasks(problem: Problem, { tests, plan }: TestSet): CheckStep {
  const { subtasks = [] } = problem;
  if (subtasks.length === 0) return skipped('subtasks', 'there are none');
  const covered = subtasksByTest(plan);
  const strays = problem.origin === 'package' ? [] : tests.filter(({ name, sample }) => !sample && !covered.has(name));
  const findings = strays.map(
    ({ name }): Finding => ({ message: `test ${name} is in no subtask, so it scores nothing`, status: 2 }),
  );
  return step('subtasks', `${plural(subtasks.length, 'subtask')} with ${plural(covered.size, 'test')}`, findings);
}

/** Only a problem with an input format has this step. Tests that miss a bound are weak, but not wrong. */
export async function checkBounds({ model, problem }: Task, { tests, plan = [] }: TestSet): Promise<CheckStep[]> {
  if (!model?.unreachedBounds) return [];
  const remarks: string[] = [];
  for (const { name, where } of problem.subtasks?.length ? problem.subtasks : [{ name: undefined, where: undefined }]) {
    const members = new Set(plan.find((subtask) => subtask.name === name)?.tests.map((test) => test.name));
    const inputs = tests.filter((test) => name === undefined || members.has(test.name)).map(({ input }) => input);
    const owner = name === undefined ? 'no test' : `no test of subtask ${name}`;
    for (const bound of await model.unreachedBounds(inputs, where)) remarks.push(`${owner} reaches ${bound}`);
  }
  const summary = remarks.length > 0 ? `${plural(remarks.length, 'bound')} not reached` : 'every bound is reached';
  return [{ ...step('bounds', summary, []), remarks }];
}
