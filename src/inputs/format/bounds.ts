// The written bounds that no input of a set reaches.

import { take } from '../../core/sequences.ts';
import { tightened } from './enumerate/facts.ts';
import { widerScopes } from './enumerate/scopes.ts';
import { walkInputs } from './enumerate/walk.ts';
import { binary, constant, isConstantBound, keyOf, pathTo, termsOf } from './expressions.ts';
import { emptyTable, type FormatInput } from './input.ts';
import { abs, add, divide, type Int, negate } from './integers.ts';
import type { Expr, Format, Rule } from './model.ts';
import { narrowFormat } from './notation/parse.ts';
import { rangeOf, writtenKnowledge } from './ranges.ts';
import { Cursor, compile, compilePresence } from './rules/cursor.ts';
import { shownTerm } from './rules/shown.ts';

/** `left + gap <= right`, in each row of a scope. */
interface Bound {
  /** The copies of one written bound, for each variable that bears its name, share this. */
  readonly key: string;
  readonly text: string;
  readonly scope: number;
  readonly left: Expr;
  readonly right: Expr;
  readonly gap: number;
}

interface Approach {
  /** How far the closest value stays from the bound. Infinity while there is none. */
  slack: Int;
  shown: string;
}

/** No two primes below 2^64 lie further apart. */
const MAX_STEPS_INWARD = 1600;
const SMALL_SCOPES = 12;
const STEPS_IN_SMALL_SCOPE = 100_000;

/** Such as `n <= 2e5 (the most is 1000)`. It leaves out those that no valid input seems able to reach. */
export function unreachedBounds(format: Format, inputs: Iterable<FormatInput>): string[] {
  const tight = tightened(format);
  const watched = format.rules
    .flatMap((rule) => boundsOf(format, rule))
    .map((bound) => ({ bound, enough: slackThatReaches(format, bound) }))
    .filter(({ bound, enough }) => leastSlack(tight, bound) <= enough)
    .map((each) => ({ ...each, ...watch(format, each.bound, each.enough) }));
  for (const input of inputs) for (const { see } of watched) see(input);
  const reached = new Set(
    watched.filter(({ closest, enough }) => closest.slack <= enough).map(({ bound }) => bound.key),
  );
  const missed = watched.filter(({ bound, enough }) => !reached.has(bound.key) && !isOutOfReach(tight, bound, enough));
  return [...new Set(missed.map(({ bound }) => bound.key))].map((key) => {
    const { bound, closest } = missed
      .filter((each) => each.bound.key === key)
      .reduce((a, b) => (b.closest.slack < a.closest.slack ? b : a));
    return `${bound.text} (${closest.shown})`;
  });
}

function boundsOf(format: Format, rule: Rule): Bound[] {
  if (rule.kind !== 'holds' || rule.test.kind !== 'binary' || rule.test.comparesWords) return [];
  const { operator, left, right } = rule.test;
  if (operator !== '<' && operator !== '<=') return [];
  const gap = operator === '<' ? 1 : 0;
  const bound = (end: string, low: Expr, high: Expr, text = rule.text): Bound[] => [
    { key: keyOf([rule.place, text, end]), text, scope: rule.scope, left: low, right: high, gap },
  ];
  if (rule.implied) {
    // The counts of a pattern such as [a-z]{1,100} are written bounds, but `add|del` has none.
    const [length, end] = left.kind === 'length' ? [left, right] : [right, left];
    if (length.kind !== 'length' || end.kind !== 'number' || !/[{+]/.test(rule.text)) return [];
    const name = `|${format.variables[length.variable].name}|`;
    return bound('', left, right, length === left ? `${name} <= ${end.value}` : `${end.value} <= ${name}`);
  }
  if (left.kind !== 'abs' || left.operand.kind !== 'value' || right.kind !== 'number') return bound('', left, right);
  return [...bound('least', constant(negate(right.value)), left.operand), ...bound('most', left.operand, right)];
}

function slackOf({ left, right, gap }: Bound): Expr {
  return binary('-', binary('-', right, left), constant(gap));
}

function leastSlack(format: Format, bound: Bound): Int {
  return rangeOf(slackOf(bound), writtenKnowledge(format)).least;
}

/** An odd n reaches `n <= 100` at 99, and a product reaches its bound within a hundredth. */
function slackThatReaches(format: Format, bound: Bound): Int {
  const [side, end, direction] =
    bound.right.kind === 'number' ? [bound.left, bound.right, -1] : [bound.right, bound.left, 1];
  if (end.kind !== 'number') return 0;
  if (hasProduct(side)) return divide(abs(end.value), 100);
  if (side.kind !== 'value') return 0;
  const { id, scope, column } = format.variables[side.variable];
  const isOwn = (term: Expr): boolean => term.kind === 'value' && term.variable === id;
  const tests = format.rules.flatMap((rule) =>
    rule.kind === 'holds' && !isConstantBound(rule) && termsOf(rule.test).every(isOwn)
      ? [compile(format, rule.test)]
      : [],
  );
  const at = new Cursor(format, emptyTable(format.scopes[0]));
  at.tables[scope] = emptyTable(format.scopes[scope]);
  for (let slack = 0; slack < MAX_STEPS_INWARD; slack++) {
    at.tables[scope].columns[column][0] = add(end.value, direction * (slack + bound.gap));
    if (tests.every((test) => test(at) === 1)) return slack;
  }
  return Infinity;
}

function hasProduct(expr: Expr): boolean {
  if (expr.kind !== 'binary') return 'operand' in expr && hasProduct(expr.operand);
  const isScaled = expr.left.kind === 'number' || expr.right.kind === 'number';
  return (
    expr.operator === '^' || (expr.operator === '*' && !isScaled) || hasProduct(expr.left) || hasProduct(expr.right)
  );
}

function watch(format: Format, bound: Bound, enough: Int): { closest: Approach; see(input: FormatInput): boolean } {
  const { left, right } = bound;
  const slackAt = compile(format, slackOf(bound));
  const isPresent = compilePresence(format, [left, right]);
  const closest: Approach = { slack: Infinity, shown: 'no test has such a value' };
  const terms = [left, right].flatMap(termsOf);
  const end = right.kind === 'number' ? 'most' : 'least';
  const isPlain = terms.length === 1 && [left, right].includes(terms[0]);
  const inRow = (at: Cursor): true | undefined => {
    const slack = isPresent?.(at) === false ? Infinity : slackAt(at);
    if (slack < closest.slack) {
      const values = [...new Set(terms.map((term) => shownTerm(term, at)))].join(' and ');
      closest.slack = slack;
      closest.shown =
        isPlain && terms[0].kind !== 'letters'
          ? `the ${end} is ${values.split(' = ').at(-1)}`
          : `the closest is ${values}`;
    }
    return slack <= enough || undefined;
  };
  const inRows = pathTo(format, bound.scope)
    .slice(1)
    .reduceRight((inner: typeof inRow, scope) => (at: Cursor) => at.findInRows(scope, () => inner(at)), inRow);
  return { closest, see: (input) => closest.slack <= enough || inRows(new Cursor(format, input)) === true };
}

/**
 * Ranges do not show that `u < v <= n` keeps u from n. So where small inputs seem to have room to reach a bound, and
 * not one of them does, it is taken to be out of reach.
 */
function isOutOfReach(format: Format, bound: Bound, enough: Int): boolean {
  let isOut = false;
  for (const scope of take(widerScopes(format), SMALL_SCOPES)) {
    const small = narrowFormat(format, scope, 'the scope');
    if (leastSlack(small, bound) > enough) continue;
    const { closest, see } = watch(small, bound, enough);
    if (!walkInputs(small, { maxSteps: STEPS_IN_SMALL_SCOPE, visit: see })) return isOut && closest.slack > enough;
    isOut = closest.slack < Infinity || scope === '';
  }
  return isOut;
}
