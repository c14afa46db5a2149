// Interval arithmetic, forwards (what can this expression be?) and backwards (what must this term be, for a rule to
// hold?). Both may give too wide a range, never too narrow a one.

import { OPERATIONS } from './expressions.ts';
import {
  abs,
  add,
  bitLength,
  divide,
  divideUp,
  type Int,
  isFiniteInt,
  max,
  min,
  modulo,
  multiply,
  negate,
  power,
  root,
  subtract,
} from './integers.ts';
import type { Expr, Format, Interval, Operator, Scope, Total } from './model.ts';

export const ANY: Interval = { least: -Infinity, most: Infinity };
const NONE: Interval = { least: Infinity, most: -Infinity };
const TRUTH: Interval = { least: 0, most: 1 };

/** What is known so far. */
export interface Knowledge {
  readonly format: Pick<Format, 'scopes'>;
  /** The range of a variable's value, or of a word's length. */
  variable(id: number): Interval;
  /** The range of a term, where more is known than follows from its variables. */
  term?(term: Expr): Interval | undefined;
}

/** What the rules say before any value is chosen. */
export function writtenKnowledge(format: Format): Knowledge {
  return { format, variable: (id) => format.variables[id].range };
}

export function exactly(value: Int): Interval {
  return { least: value, most: value };
}

export function isEmpty(range: Interval): boolean {
  return range.least > range.most;
}

/** An end that is NaN, from a sum of opposite infinities, bounds nothing. */
export function intersect(a: Interval, b: Interval): Interval {
  return { least: max(max(-Infinity, a.least), b.least), most: min(min(Infinity, a.most), b.most) };
}

function hull(a: Interval, b: Interval): Interval {
  return isEmpty(a) ? b : isEmpty(b) ? a : { least: min(a.least, b.least), most: max(a.most, b.most) };
}

function corners(a: Interval, b: Interval, operation: (a: Int, b: Int) => Int): Interval {
  const values = [a.least, a.most].flatMap((left) => [operation(left, b.least), operation(left, b.most)]);
  return { least: values.reduce(min, Infinity), most: values.reduce(max, -Infinity) };
}

function plus(a: Interval, b: Interval): Interval {
  return intersect(ANY, { least: add(a.least, b.least), most: add(a.most, b.most) });
}

function minus(a: Interval, b: Interval): Interval {
  return plus(a, { least: negate(b.most), most: negate(b.least) });
}

function magnitude({ least, most }: Interval): Interval {
  return { least: max(0, max(least, negate(most))), most: max(abs(least), abs(most)) };
}

function mirrored({ most }: Interval): Interval {
  return { least: negate(most), most };
}

export function rowsRange(scope: Scope, known: Knowledge): Interval {
  const count = rangeOf(scope.count, known);
  return { least: max(0, (scope.fewest ? rangeOf(scope.fewest, known) : count).least), most: max(0, count.most) };
}

export function rangeOf(expr: Expr, known: Knowledge): Interval {
  if (expr.kind === 'number') return exactly(expr.value);
  if (expr.kind === 'binary') return combine(expr.operator, rangeOf(expr.left, known), rangeOf(expr.right, known));
  const told = known.term?.(expr);
  if (told) return told;
  switch (expr.kind) {
    case 'text':
      return ANY;
    case 'prime':
      return TRUTH;
    case 'abs':
      return magnitude(rangeOf(expr.operand, known));
    case 'letters':
      return { least: 0, most: known.variable(expr.variable).most };
    case 'position': {
      const scope = known.format.scopes[expr.scope];
      return plus(rangeOf(scope.first, known), { least: 0, most: max(0, subtract(rowsRange(scope, known).most, 1)) });
    }
    case 'total': {
      const each = rangeOf(expr.operand, known);
      return expr.operator === 'sum' ? corners(each, addendsRange(expr, known), multiply) : each;
    }
    default:
      return known.variable(expr.variable);
  }
}

/** How many rows take part in a total. A `one of:` may leave any of them out. */
function addendsRange(total: Total, known: Knowledge): Interval {
  const rows = rowsRange(known.format.scopes[total.scope], known);
  return total.mayLackRows ? { least: 0, most: rows.most } : rows;
}

function combine(operator: Operator, left: Interval, right: Interval): Interval {
  switch (operator) {
    case '+':
      return plus(left, right);
    case '-':
      return minus(left, right);
    case '*':
      return corners(left, right, multiply);
    case 'min':
    case 'max':
      return corners(left, right, OPERATIONS[operator]);
    case '/':
      return right.least > 0 ? corners(left, right, divide) : mirrored(magnitude(left));
    case '^':
      if (left.least >= 0) return corners(left, intersect(right, { least: 0, most: Infinity }), power);
      return mirrored(exactly(power(magnitude(left).most, max(0, right.most))));
    case '%':
    case 'gcd':
      if (left.least === left.most && right.least === right.most) return corners(left, right, OPERATIONS[operator]);
      if (operator === 'gcd') return { least: 0, most: max(magnitude(left).most, magnitude(right).most) };
      return right.least >= 0 ? { least: 0, most: subtract(right.most, 1) } : mirrored(magnitude(right));
    default:
      return TRUTH;
  }
}

/** The range that the terms picked by `isTarget` must lie in for `test` to hold. Empty if it cannot hold. */
export function allowedRange(test: Expr, isTarget: (term: Expr) => boolean, known: Knowledge): Interval {
  if (test.kind === 'number') return test.value ? ANY : NONE;
  if (test.kind === 'prime') return solve(test.operand, { least: 2, most: Infinity }, isTarget, known);
  if (test.kind !== 'binary') return ANY;
  const { operator, left, right } = test;
  if (operator === 'and' || operator === 'or') {
    const join = operator === 'and' ? intersect : hull;
    return join(allowedRange(left, isTarget, known), allowedRange(right, isTarget, known));
  }
  if (test.comparesWords) return ANY;
  const [leftRange, rightRange] = [rangeOf(left, known), rangeOf(right, known)];
  const gap = operator === '<' ? 1 : 0;
  const [leftWanted, rightWanted] =
    operator === '='
      ? [rightRange, leftRange]
      : operator === '!='
        ? [apart(leftRange, rightRange), apart(rightRange, leftRange)]
        : [
            { least: -Infinity, most: subtract(rightRange.most, gap) },
            { least: add(leftRange.least, gap), most: Infinity },
          ];
  if (isEmpty(intersect(leftRange, leftWanted))) return NONE;
  return intersect(solve(left, leftWanted, isTarget, known), solve(right, rightWanted, isTarget, known));
}

/** `range` without `other`, where that is one value at an end of it. */
function apart(range: Interval, other: Interval): Interval {
  if (other.least !== other.most) return ANY;
  if (range.least === other.least) return { least: add(range.least, 1), most: Infinity };
  return range.most === other.least ? { least: -Infinity, most: subtract(range.most, 1) } : ANY;
}

function solve(expr: Expr, wanted: Interval, isTarget: (term: Expr) => boolean, known: Knowledge): Interval {
  if (expr.kind === 'abs') {
    const { least, most } = rangeOf(expr.operand, known);
    const positive = intersect(wanted, { least: 0, most });
    const negative = intersect(minus(exactly(0), wanted), { least, most: 0 });
    return solve(expr.operand, hull(positive, negative), isTarget, known);
  }
  if (expr.kind === 'total') {
    if (isTarget(expr)) return wanted;
    return known.term?.(expr) ? ANY : solve(expr.operand, eachRowRange(expr, wanted, known), isTarget, known);
  }
  if (expr.kind !== 'binary') return isTarget(expr) ? wanted : ANY;
  const [left, right] = [rangeOf(expr.left, known), rangeOf(expr.right, known)];
  return intersect(
    solve(expr.left, operandRange(expr.operator, wanted, left, right, true), isTarget, known),
    solve(expr.right, operandRange(expr.operator, wanted, right, left, false), isTarget, known),
  );
}

function eachRowRange(total: Total, wanted: Interval, known: Knowledge): Interval {
  if (total.operator !== 'sum') return operandRange(total.operator, wanted, ANY, ANY, true);
  const rows = addendsRange(total, known);
  const others = { least: max(0, subtract(rows.least, 1)), most: max(0, subtract(rows.most, 1)) };
  return minus(wanted, corners(rangeOf(total.operand, known), others, multiply));
}

/** What one operand, now within `own`, must be for the result to be `wanted`. */
function operandRange(operator: Operator, wanted: Interval, own: Interval, other: Interval, isLeft: boolean): Interval {
  if (isEmpty(wanted)) return NONE;
  switch (operator) {
    case '+':
      return minus(wanted, other);
    case '-':
      return isLeft ? plus(wanted, other) : minus(other, wanted);
    case '*': {
      const mayBeZero = wanted.least <= 0 && wanted.most >= 0;
      if (!mayBeZero && other.least === 0) return operandRange('*', wanted, own, { ...other, least: 1 }, isLeft);
      if (other.least <= 0 && other.most >= 0) return ANY;
      return { least: corners(wanted, other, divideUp).least, most: corners(wanted, other, divide).most };
    }
    case '/':
      if (!isLeft || other.least <= 0) return ANY;
      return plus(corners(wanted, other, multiply), { least: 0, most: subtract(other.most, 1) });
    case '^':
      if (wanted.most < 0) return ANY;
      if (!isLeft) {
        if (other.least < 2 || !isFiniteInt(wanted.most)) return ANY;
        return { least: 0, most: Math.floor((bitLength(wanted.most) - 1) / (bitLength(other.least) - 1)) };
      }
      if (other.least < 1 || (own.least < 0 && (other.least !== other.most || modulo(other.least, 2) !== 0)))
        return ANY;
      return mirrored(exactly(root(wanted.most, Number(other.least))));
    case 'min':
      return { least: wanted.least, most: other.least > wanted.most ? wanted.most : Infinity };
    case 'max':
      return { least: other.most < wanted.least ? wanted.least : -Infinity, most: wanted.most };
    default:
      return ANY;
  }
}

/** Picks a variable's value, or a word's length. */
export function isMeasureOf(variable: number): (term: Expr) => boolean {
  return (term) => (term.kind === 'value' || term.kind === 'length') && term.variable === variable;
}
