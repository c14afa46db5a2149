// A judge that stops at the first failure never makes a slow solution wait out the limit on every test. Nor need `check`.

import type { DeclaredSolution, Expectation } from '../../core/program.ts';
import { isAccepted, VERDICTS } from '../../core/verdict.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { PlannedSubtask } from '../../report/schema/judge.ts';
import type { Judging } from '../../task/judge-tests.ts';

/** Whether the verdicts so far meet it, whatever the later ones are. */
function isMet({ required, tolerated, tests, endsAtFailure }: Expectation, failures: readonly TestResult[]): boolean {
  if (tests) return false;
  if (endsAtFailure && required.includes(failures[0].verdict)) return true;
  const allowed = [...required, ...tolerated, 'PC', 'CE', 'JE'];
  const hasRequired = required.length === 0 || failures.some(({ verdict }) => required.includes(verdict));
  return hasRequired && VERDICTS.every((verdict) => allowed.includes(verdict));
}

/**
 * A test is needless once each of its subtasks is lost to a timeout, and nothing that is declared rests on it. It takes
 * two failures, so that a solution that only one test catches is still known.
 */
export function needlessTests(
  { expectations }: DeclaredSolution,
  plan: readonly PlannedSubtask[] = [],
): Judging['isNeedless'] {
  const subtasks = plan.map((subtask) => ({ ...subtask, names: new Set(subtask.tests.map(({ name }) => name)) }));
  return (test, earlier) => {
    const failures = earlier.filter((result) => !isAccepted(result));
    if (failures.length < 2 || !expectations.every((each) => isMet(each, failures))) return false;
    const own = subtasks.filter(({ names }) => names.has(test.name));
    const isLost = ({ scoring, grader, names }: (typeof subtasks)[number]): boolean =>
      scoring === 'min' && !grader && failures.some(({ name, verdict }) => verdict === 'TLE' && names.has(name));
    return own.length > 0 && own.every(isLost);
  };
}
