// What a solution is declared to get, in the terms that other judges have: verdicts on sets of tests, and a score.

import { sum } from '../../core/numbers.ts';
import type { DeclaredSolution, Expectation } from '../../core/program.ts';
import type { Verdict } from '../../core/verdict.ts';
import { withDependencies } from './export-groups.ts';
import type { Export } from './exported.ts';

export const FAILURES: readonly Verdict[] = ['WA', 'PC', 'TLE', 'MLE', 'OLE', 'RE'];

function fromSolves(from: Export, solves: readonly string[]): Expectation[] {
  return from.groups.flatMap((group): Expectation[] => {
    const tests = group.tests.map(({ name }) => name);
    const isMax = group.scoring === 'max';
    if (solves.includes(group.name))
      return [isMax ? { required: ['AC'], tolerated: FAILURES, tests } : { required: [], tolerated: ['AC'], tests }];
    // Its own tests may pass, if what it depends on does not.
    const mayBeBlocked = withDependencies(from, group).some((each) => each !== group && !solves.includes(each.name));
    if (group.points === 0 || mayBeBlocked) return [];
    return [{ required: FAILURES, tolerated: isMax ? [] : ['AC'], tests }];
  });
}

function scoreOfSolves({ groups }: Export, solves: readonly string[]): NonNullable<Expectation['score']> {
  const min = sum(groups.map(({ name, points }) => (solves.includes(name) ? points : 0)));
  const inPart = groups.filter(({ name, scoring }) => !solves.includes(name) && scoring === 'sum');
  return { min, max: min + sum(inPart.map(({ points, worth }) => Math.max(0, points - Math.min(...worth)))) };
}

export interface SpelledOut {
  /** Of the verdicts on all tests. */
  readonly whole: readonly Expectation[];
  readonly parts: readonly (Expectation & { readonly tests: readonly string[] })[];
  /** Bounds on the whole score, and whether it is sure to be full, or sure not to be. */
  readonly score?: { readonly min: number; readonly max: number };
  readonly isFull: boolean;
  readonly losesPoints: boolean;
}

export function spelledOut(from: Export, { expectations }: DeclaredSolution): SpelledOut {
  const all = expectations.flatMap((each) => [each, ...(each.solves ? fromSolves(from, each.solves) : [])]);
  const bounds = expectations.flatMap(({ score, solves }) => [
    ...(score && score.subtask === undefined ? [score] : []),
    ...(solves ? [scoreOfSolves(from, solves)] : []),
  ]);
  const [min, max] = [Math.max(...bounds.map((each) => each.min)), Math.min(...bounds.map((each) => each.max))];
  const fullScore = sum(from.groups.map(({ points }) => points));
  return {
    whole: all.filter(({ tests }) => tests === undefined),
    parts: all.flatMap(({ tests, ...rest }) => (tests?.length ? [{ ...rest, tests }] : [])),
    score: bounds.length > 0 ? { min, max } : undefined,
    isFull: min >= fullScore,
    losesPoints: max < fullScore,
  };
}
