// From written comparisons to rules.

import { binary, innermostScope, keyOf, pathTo, termsOf } from '../expressions.ts';
import type { Expr, Place, Variable } from '../model.ts';
import { addProperty } from './build-properties.ts';
import type { Names } from './names.ts';
import { failAt } from './pieces.ts';
import { orderOfSign, type Property } from './property-syntax.ts';
import {
  type Context,
  membersOf,
  placePositions,
  requireNested,
  resolveComparison,
  resolveInteger,
} from './resolve.ts';
import type { RuleBuilder } from './rule-builder.ts';
import type { Chain, Condition } from './rule-syntax.ts';
import type { Syntax } from './syntax.ts';

interface Link {
  readonly left: Syntax;
  readonly sign: string;
  readonly right: Syntax;
}

const MAX_CONDITION_PARTS = 400;

const OPPOSITES: Readonly<Record<string, string>> = {
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  '=': '!=',
  '!=': '=',
};

export function addCondition(builder: RuleBuilder, condition: Condition, text: string, place: Place): void {
  if (condition.kind === 'and') for (const part of condition.parts) addCondition(builder, part, text, place);
  else if (condition.kind === 'chain') addChain(builder, condition);
  else {
    const sides = sidesOf(condition);
    for (const test of testsOf(builder, sides, (context) => resolveCondition(condition, false, context))) {
      builder.add({ kind: 'holds', test }, text, place);
    }
  }
}

function sidesOf(condition: Condition): Syntax[] {
  if (condition.kind === 'chain') return condition.lists.flat();
  return condition.kind === 'not' ? sidesOf(condition.part) : condition.parts.flatMap(sidesOf);
}

function linksBetween(lefts: readonly Syntax[], sign: string, rights: readonly Syntax[]): Link[] {
  return lefts.flatMap((left) => rights.map((right) => ({ left, sign, right })));
}

function linksOf({ lists, signs }: Chain): Link[] {
  return signs.flatMap((sign, index) => linksBetween(lists[index], sign, lists[index + 1]));
}

function resolveCondition(condition: Condition, isNegated: boolean, context: Context): Expr {
  if (condition.kind === 'not') return resolveCondition(condition.part, !isNegated, context);
  const parts =
    condition.kind === 'chain'
      ? linksOf(condition).map(({ left, sign, right }) =>
          resolveComparison(left, isNegated ? OPPOSITES[sign] : sign, right, context),
        )
      : condition.parts.map((part) => resolveCondition(part, isNegated, context));
  if (parts.length > MAX_CONDITION_PARTS)
    failAt(sidesOf(condition)[0].place, 'this condition is too long; write it as several');
  return parts.reduce((a, b) => binary((condition.kind === 'or') === isNegated ? 'and' : 'or', a, b));
}

/** Deals with subscripts and with `i`, around what `resolveTest` makes of the sides. */
function testsOf(builder: RuleBuilder, sides: readonly Syntax[], resolveTest: (context: Context) => Expr): Expr[] {
  const { format, names } = builder;
  const { place } = sides[0];
  const mentions = sides.flatMap((side) => names.mentionsIn(side));
  const subscripts = new Set(mentions.map(({ subscript }) => subscript));
  const spellings = mentions.filter(({ subscript }) => subscript !== '' && names.isEach(subscript));
  if (
    spellings.some((a) =>
      spellings.some((b) => a.subscript !== b.subscript && a.subscript.length === b.subscript.length),
    ) ||
    (subscripts.has('i+1') && subscripts.has('i-1'))
  ) {
    failAt(place, 'a rule may join an element with its neighbour, as in a_i < a_{i+1}, but not with any other');
  }
  return builder.readings(sides, (base) => {
    const picks = new Map<string, Expr>();
    let pickCount = 0;
    const onElement = ({ scope }: Variable, position: Syntax): void => {
      const isElsewhere = binary('!=', { kind: 'position', scope }, resolveInteger(position, base));
      picks.set(keyOf(isElsewhere), isElsewhere);
      pickCount++;
    };
    const test = [resolveTest({ ...base, isShifted: subscripts.has('i+1'), onElement }), ...picks.values()].reduce(
      (a, b) => binary('or', b, a),
    );
    const scope = innermostScope(format, [test]);
    const isBesideOthers = mentions.some(
      ({ name, subscript }) => names.isEach(subscript) && base.variableNamed(name, place).scope === scope,
    );
    if (picks.size > 1 || (pickCount > 0 && isBesideOthers))
      failAt(place, 'a rule about one element, such as a_1 = 0, may not speak of other elements');
    const placed = placePositions(test, scope);
    requireNested(format, [placed], place);
    return placed;
  });
}

/** `a_i != a_j` and `a_i < a_{i+1}` are properties of a whole array. */
function propertyOf({ left, sign, right }: Link, names: Names): Property | undefined {
  const [lefts, rights] = [left, right].map(membersOf);
  if (lefts.length !== rights.length || [...lefts, ...rights].some(({ kind }) => kind !== 'name')) return undefined;
  const [a, b] = [left, right].map((side) => names.mentionsIn(side));
  if (a.length !== lefts.length || a.some(({ name }, index) => name !== b[index]?.name)) return undefined;
  const subscripts = `${a[0].subscript} ${b[0].subscript}`;
  if (sign === '!=' && subscripts === 'i j') return { kind: 'distinct' };
  const order = a.length === 1 && subscripts === 'i i+1' ? orderOfSign(sign) : undefined;
  return order && { kind: 'order', order };
}

function addChain(builder: RuleBuilder, chain: Chain): void {
  const made: { test: Expr; link: Link }[] = [];
  for (const link of linksOf(chain)) {
    const property = propertyOf(link, builder.names);
    if (property) addProperty(builder, link.left, property, textOf(link), link.left.place);
    else for (const test of testsOfLink(builder, link)) made.push({ test, link });
  }
  // In `p < i <= n`, the second link only says how far `i` runs.
  const scopeOfPosition = (test: Expr): number =>
    Math.max(-1, ...termsOf(test).map((term) => (term.kind === 'position' ? term.scope : -1)));
  const depths = made.map(({ test }) =>
    scopeOfPosition(test) < 0 ? -1 : pathTo(builder.format, scopeOfPosition(test)).length,
  );
  for (const [index, { test, link }] of made.entries()) {
    const isBare = [link.left, link.right].some(({ text }) => text === 'i');
    if (
      isBare &&
      depths[index] >= 0 &&
      depths.some((depth, other) => depth > depths[index] && made[other].link !== link)
    )
      continue;
    if (scopeOfPosition(test) === 0)
      failAt(link.left.place, 'i is the position in an array or a repetition, and no name here is in one');
    builder.add({ kind: 'holds', test }, textOf(link), link.left.place);
  }
  for (const link of shortcutsOf(builder, chain)) {
    for (const test of testsOfLink(builder, link))
      builder.add({ kind: 'holds', test }, textOf(link), link.left.place, true);
  }
}

function textOf({ left, sign, right }: Link): string {
  return `${left.text} ${sign} ${right.text}`;
}

function testsOfLink(builder: RuleBuilder, { left, sign, right }: Link): Expr[] {
  return testsOf(builder, [left, right], (context) => resolveComparison(left, sign, right, context));
}

/** `l <= r <= n` bounds `l` by `n` also on a line of a `one of:` that has no `r`. */
function shortcutsOf({ format, names }: RuleBuilder, { lists, signs }: Chain): Link[] {
  const isOptional = (list: readonly Syntax[]): boolean =>
    list.some((side) =>
      names.mentionsIn(side).some(({ name }) => format.variables.some((each) => each.name === name && each.when)),
    );
  const links: Link[] = [];
  for (let start = 0; start < signs.length; start++) {
    for (let end = start + 2; end < lists.length && isOptional(lists[end - 1]); end++) {
      const between = signs.slice(start, end);
      if (!between.every((sign) => sign[0] === between[0][0] && orderOfSign(sign))) break;
      const sign = between.find((each) => each.length === 1) ?? between[0];
      links.push(
        ...linksBetween(lists[start], sign, lists[end]).filter(({ left, right }) => isOptional([left, right])),
      );
    }
  }
  return links;
}
