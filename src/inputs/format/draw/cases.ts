// How many cases an input has, and how large each is.

import { pathTo } from '../expressions.ts';
import { type Knowledge, rangeOf, rowsRange, writtenKnowledge } from '../ranges.ts';
import type { Dice, Shapes } from '../shapes/dice.ts';
import type { Blueprint } from './blueprint.ts';
import type { CasesShape, Drawing } from './drawing.ts';
import { boundedSums, largestRanges } from './largest.ts';

const TINY = 3;

interface Room {
  readonly size: number;
  /** The most cases that the format allows, and the most that can all be of the full size. */
  readonly most: number;
  readonly mostFull: number;
}

function oneLarge(count: number, size: number, large: number): CasesShape {
  return { count, sizeAt: (row) => (row === large ? size : Math.min(size, TINY)), isEven: false, isFull: true };
}

const CASES: Shapes<(dice: Dice, room: Room) => CasesShape> = {
  'one largest case': (_, { size }) => ({ count: 1, sizeAt: () => size, isEven: false, isFull: false }),
  'the most cases, all tiny': (_, { size, most }) => ({
    count: most,
    sizeAt: () => Math.min(size, TINY),
    isEven: true,
    isFull: false,
  }),
  'as many large cases as fit': (_, { size, mostFull }) => ({
    count: mostFull,
    sizeAt: () => size,
    isEven: false,
    isFull: true,
  }),
  'a large case, then small ones': (dice, { size, most }) => oneLarge(Math.min(most, 2 + dice.below(20)), size, 0),
  'the most cases, one of them large': (dice, { size, most }) => oneLarge(most, size, dice.oneIn(3) ? most - 1 : 0),
  'cases of one size': (dice, { size, most }) => ({
    count: Math.max(1, Number(dice.scale(most))),
    sizeAt: () => size,
    isEven: true,
    isFull: false,
  }),
};

const fullCounts = new WeakMap<Blueprint, Map<number, number>>();

/** How many cases of this size the sums have room for. */
function fullCaseCount(blueprint: Blueprint, size: number): number {
  const counts = fullCounts.get(blueprint) ?? new Map<number, number>();
  fullCounts.set(blueprint, counts);
  let count = counts.get(size);
  if (count !== undefined) return count;
  const { format } = blueprint;
  const ranges = largestRanges(blueprint, size);
  const known: Knowledge = { format, variable: (id) => ranges[id] };
  const rowsIn = (scope: number): number =>
    pathTo(format, scope)
      .slice(2)
      .reduce((rows, id) => rows * Number(rowsRange(format.scopes[id], known).most), 1);
  const fitting = boundedSums(blueprint)
    .filter(({ within }) => within === 0)
    .map(
      ({ scope, operand, most }) => Number(most) / (rowsIn(scope) * Math.max(0, Number(rangeOf(operand, known).least))),
    );
  count = Math.max(1, Math.ceil(Math.min(...fitting.filter((each) => each >= 0))));
  counts.set(size, count);
  return count;
}

/** With `packed`, that many cases of the size, or as many as fit. */
export function shapeCases(drawing: Drawing, cases: number, packed: number | undefined): CasesShape {
  const { blueprint, dice, size } = drawing;
  const { format } = blueprint;
  const allowed = Number(rowsRange(format.scopes[cases], writtenKnowledge(format)).most);
  const mostFull = fullCaseCount(blueprint, size);
  if (packed !== undefined)
    return { count: Math.min(packed, allowed, mostFull), sizeAt: () => size, isEven: false, isFull: false };
  const most = Math.min(allowed, size);
  const shape = !dice.turns && dice.oneIn(3) ? 'one largest case' : dice.shape(CASES);

  return { ...CASES[shape](dice, { size, most, mostFull: Math.min(most, mostFull) }), name: shape };
}
