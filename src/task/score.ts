import { UsageError } from '../core/errors.ts';
import { sum } from '../core/numbers.ts';
import { aggregated, FULL_SCORE, type GradedGroup, type Subtask } from '../core/subtask.ts';
import type { ProblemTest } from '../core/test.ts';
import { isAccepted } from '../core/verdict.ts';
import { overallVerdict } from '../exec/precedence.ts';
import { selectTests } from '../problem/tests/select.ts';
import type { TestResult } from '../report/schema/common.ts';
import type { PlannedSubtask, SubmissionResult, SubtaskResult } from '../report/schema/judge.ts';

type Outcome = Pick<TestResult, 'name' | 'verdict' | 'credit'>;

/** Down, so that only a full pass shows the full score, yet not so far down that three thirds miss it. */
const rounded = (points: number): number => Math.floor(100 * points + 1e-6) / 100;

function creditOf(outcome: Outcome | undefined): number {
  return outcome?.verdict === 'AC' ? 1 : (outcome?.credit ?? 0);
}

function planSubtask(subtask: Subtask, tests: readonly ProblemTest[]): PlannedSubtask {
  const {
    name,
    points,
    scoring,
    dependsOn = [],
    stopOnFailure = false,
    byTestPoints,
    acceptsPartial,
    settledAtPoints,
    roundsDown,
    grader,
  } = subtask;
  const spare = Math.max(0, points - sum(tests.map((test) => test.points ?? 0)));
  const evenShare = spare / tests.filter((test) => test.points === undefined).length;
  const planned = tests.map((test) => ({
    name: test.name,
    points: test.points ?? (scoring === 'sum' ? evenShare : points),
  }));
  const foreign = { byTestPoints, acceptsPartial, settledAtPoints, roundsDown, grader };
  return { name, points, scoring, dependsOn, stopOnFailure, tests: planned, ...foreign };
}

/** Spells out each subtask's tests and their worth. Undefined where all tests are simply worth the same. */
export async function planScoring(
  subtasks: readonly Subtask[] | undefined,
  tests: readonly ProblemTest[],
): Promise<PlannedSubtask[] | undefined> {
  if (!subtasks?.length) {
    if (tests.every(({ points }) => points === undefined)) return undefined;
    const stated = sum(tests.map(({ points }) => points ?? 0));
    const points = tests.some((test) => test.points === undefined) ? Math.max(FULL_SCORE, stated) : stated;
    return [planSubtask({ name: 'all', points, scoring: 'sum', tests: [] }, tests)];
  }
  const plan: PlannedSubtask[] = [];
  for (const subtask of subtasks) {
    const missing = subtask.dependsOn?.find((name) => !subtasks.some((other) => other.name === name));
    if (missing !== undefined)
      throw new UsageError(`subtask ${subtask.name} depends on ${missing}, which is no subtask`);
    const owner = subtask.byTestPoints ? undefined : `subtask ${subtask.name}`;
    plan.push(planSubtask(subtask, await selectTests(tests, subtask.tests, owner)));
  }
  return plan;
}

export function maxScoreOf(plan: readonly PlannedSubtask[] | undefined): number {
  return plan ? rounded(sum(plan.map(({ points }) => points))) : FULL_SCORE;
}

interface Grade {
  readonly isAccepted: boolean;
  readonly points: number;
}

/** `pointsOf` has the accepted tests alone. */
function grade(group: GradedGroup, pointsOf: ReadonlyMap<string, number>): Grade {
  const grades: Grade[] = [];
  for (const member of group.members) {
    const next =
      typeof member === 'string'
        ? { isAccepted: pointsOf.has(member), points: pointsOf.get(member) ?? group.rejectedPoints }
        : grade(member, pointsOf);
    grades.push(next);
    if (group.stopsOnFailure && !next.isAccepted) break;
  }
  const count = grades.filter((each) => each.isAccepted).length;
  const isAccepted = { all: count === grades.length, any: count > 0, always: true }[group.accepts];
  const points = aggregated(
    group.aggregate,
    grades.map((each) => each.points),
  );
  return { isAccepted, points: group.isWhole && !isAccepted ? 0 : points };
}

function earned(subtask: PlannedSubtask, outcomes: readonly (Outcome | undefined)[]): number {
  const { points, scoring, stopOnFailure, tests, byTestPoints, roundsDown, grader } = subtask;
  if (grader) {
    const accepted = tests.flatMap(({ name, points: worth }, position): [string, number][] => {
      const outcome = outcomes[position];
      // Where a test is worth nothing, its credit is the points themselves.
      return isAccepted(outcome) ? [[name, outcome?.verdict === 'AC' ? worth : creditOf(outcome) * (worth || 1)]] : [];
    });
    return grade(grader, new Map(accepted)).points;
  }
  const stop = stopOnFailure ? outcomes.findIndex((one) => !isAccepted(one)) : -1;
  const credits = outcomes.map((outcome, position) => (stop >= 0 && position > stop ? 0 : creditOf(outcome)));
  const counted = (score: number): number => (roundsDown ? Math.floor(rounded(score)) : score);
  if (scoring !== 'sum' && !byTestPoints) return counted(points * aggregated(scoring, credits));
  const scores = credits.map((credit, position) => counted(credit * tests[position].points));
  return aggregated(scoring, scoring === 'min' ? [points, ...scores] : scores);
}

/** The subtask without the tests that come after its score is settled. */
function untilSettled(subtask: PlannedSubtask, outcomes: ReadonlyMap<string, Outcome>): PlannedSubtask {
  const { settledAtPoints, scoring, points, tests } = subtask;
  if (settledAtPoints === undefined) return subtask;
  let score = scoring === 'min' ? points : 0;
  for (const [position, test] of tests.entries()) {
    if (rounded(score) === settledAtPoints) return { ...subtask, tests: tests.slice(0, position) };
    score = aggregated(scoring, [score, creditOf(outcomes.get(test.name)) * test.points]);
  }
  return subtask;
}

function scoreSubtasks(results: readonly Outcome[], whole: readonly PlannedSubtask[]): SubtaskResult[] {
  const byName = new Map(results.map((result) => [result.name, result]));
  const plan = whole.map((subtask) => untilSettled(subtask, byName));
  const subtasks = new Map(plan.map((subtask) => [subtask.name, subtask]));
  const isPassed = ({ tests, acceptsPartial }: PlannedSubtask): boolean =>
    tests.every(({ name }) => (acceptsPartial ? isAccepted(byName.get(name)) : byName.get(name)?.verdict === 'AC'));
  const passed = new Set(plan.filter(isPassed).map(({ name }) => name));
  return plan.map((subtask) => {
    const needed = new Set(subtask.dependsOn);
    for (const name of needed) for (const further of subtasks.get(name)?.dependsOn ?? []) needed.add(further);
    const blockedBy = [...needed].find((name) => !passed.has(name));
    const outcomes = subtask.tests.map(({ name }) => byName.get(name));
    const score = earned(subtask, outcomes);
    const isFull = passed.has(subtask.name) && rounded(score) >= rounded(subtask.points);
    const verdict = isFull ? 'AC' : overallVerdict(outcomes.flatMap((outcome) => outcome?.verdict ?? []));
    return {
      name: subtask.name,
      verdict: verdict === 'AC' && !passed.has(subtask.name) ? null : verdict,
      score: blockedBy === undefined ? score : 0,
      points: subtask.points,
      blockedBy,
    };
  });
}

/** A test that was not run earns nothing. It gives a verdict only where the scores overrule the tests' own. */
export function scoreOf(
  results: readonly Outcome[],
  testCount: number,
  plan: readonly PlannedSubtask[] | undefined,
): Pick<SubmissionResult, 'score' | 'subtasks'> & { verdict?: 'AC' } {
  if (!plan) return { score: testCount === 0 ? 0 : rounded((FULL_SCORE * sum(results.map(creditOf))) / testCount) };
  const subtasks = scoreSubtasks(results, plan);
  const isFull =
    results.some(({ verdict }) => verdict === 'PC') &&
    results.every(isAccepted) &&
    plan.every(({ acceptsPartial }, position) => acceptsPartial && subtasks[position].verdict === 'AC');
  return {
    ...(isFull && { verdict: 'AC' }),
    score: rounded(sum(subtasks.map(({ score }) => score))),
    subtasks: subtasks.map((subtask) => ({
      ...subtask,
      score: rounded(subtask.score),
      points: rounded(subtask.points),
    })),
  };
}
