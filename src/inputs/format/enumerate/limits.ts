// The rules by which a scope limits each count and each value, at any width.

import { interleave } from '../../../core/sequences.ts';
import { countVariablesOf } from '../draw/blueprint.ts';
import { variablesOf } from '../expressions.ts';
import { add, decimalText, type Int, max, min, negate, subtract } from '../integers.ts';
import type { Expr, Format, Interval, Pattern, Scope, Variable } from '../model.ts';
import { narrowFormat } from '../notation/parse.ts';
import { isTest } from '../propagate.ts';
import { isMeasureOf, rowsRange, writtenKnowledge } from '../ranges.ts';
import { canPackCases } from './cases.ts';
import { unlessContradictory } from './facts.ts';
import { alphabetOf, isBrackets, isFree, patternsOf } from './words.ts';

/** The rule that allows `width` steps beyond the least. Undefined once the format allows no more than that. */
export type ScopeLimit = (width: Int) => string | undefined;

export interface CountLimit {
  /** Absent for the rows of a repetition with no count. */
  readonly name?: string;
  readonly least: Int;
  readonly limit: ScopeLimit;
}

/** A value needs no limit of its own if the other limits leave it no more choices than this, as for `1 <= l <= n`. */
const FEW_CHOICES = 16;

export function formatWithin(format: Format, text: string): Format | undefined {
  return unlessContradictory(() => narrowFormat(format, text, 'the scope'));
}

export function rangeOfName({ variables }: Format, name: string): Interval {
  const ranges = variables.filter((each) => each.name === name).map(({ range }) => range);
  return { least: ranges.map(({ least }) => least).reduce(min), most: ranges.map(({ most }) => most).reduce(max) };
}

/** One variable of each name that a scope may limit. */
function namedIn(format: Format): Variable[] {
  const isPacked = canPackCases(format);
  const all = format.variables.filter(({ type, scope }) => type !== 'choice' && !(isPacked && scope === 0));
  return all.filter(({ name }, index) => all.findIndex((each) => each.name === name) === index);
}

export function countLimitsOf(format: Format): CountLimit[] {
  const countNames = [...countVariablesOf(format)].map((id) => format.variables[id].name);
  const open = format.scopes.filter(({ id }) => !(id === format.cases && canPackCases(format)));
  const named = namedIn(format).flatMap(({ id, name, type }) => {
    if (!(type === 'word' ? hasOwnLength(format, id) : countNames.includes(name))) return [];
    return { ...countLimit(type === 'word' ? `|${name}|` : name, rangeOfName(format, name)), name };
  });
  return [...open.flatMap((scope) => openRowsLimit(format, scope)), ...named];
}

export function valueLimitsOf(format: Format, counts: readonly CountLimit[]): ScopeLimit[] {
  const limits: ScopeLimit[] = [];
  const named = namedIn(format);
  for (const variable of named.filter(
    ({ name, type }) => type === 'number' && counts.every((count) => count.name !== name),
  )) {
    const text = [...counts.map(({ limit }) => limit), ...limits].flatMap((limit) => limit(2) ?? []).join('; ');
    const [small, whole] = [formatWithin(format, text) ?? format, format].map((each) =>
      rangeOfName(each, variable.name),
    );
    const follows = subtract(small.most, small.least) < FEW_CHOICES && small.most < whole.most;
    if (!follows && !isEqualTo(format, variable.id, 'total')) limits.push(valueLimit(variable, whole));
  }
  return [...limits, ...named.flatMap((word) => (word.type === 'word' ? alphabetLimit(format, word) : []))];
}

/** Whether a rule such as `s = sum(a)` or `|s| = n` leaves a variable no choice of its own. */
function isEqualTo(format: Format, id: number, other: Expr['kind']): boolean {
  return format.rules.filter(isTest).some(({ test }) => {
    const sides = test.kind === 'binary' && test.operator === '=' ? [test.left, test.right] : [];
    return sides.some(isMeasureOf(id)) && sides.some(({ kind }) => kind === other);
  });
}

function countLimit(subject: string, range: Interval): CountLimit {
  const least = max(range.least, 1);
  return {
    least,
    limit: (width) => (add(least, width) < range.most ? `${subject} <= ${add(least, width)}` : undefined),
  };
}

/** No name holds the number of rows of `up to 50 times`, but `count(x, x)` counts those with an x. */
function openRowsLimit(format: Format, scope: Scope): CountLimit[] {
  if (!scope.fewest) return [];
  const own = scope.variables.map((id) => format.variables[id]).filter(({ type }) => type !== 'choice');
  const always = own.find(({ when }) => !when);
  const subject = (always ? [always] : own).map(({ name }) => `count(${name}, ${name})`).join(' + ');
  return subject === '' ? [] : [countLimit(subject, rowsRange(scope, writtenKnowledge(format)))];
}

/** Whether a word can be long whatever the counts are. A choice among fixed words is never cut. */
function hasOwnLength(format: Format, variable: number): boolean {
  const isOpen = (pattern: Pattern): boolean => {
    if (pattern.kind === 'letter') return false;
    if (pattern.kind !== 'repeat') return pattern.parts.some(isOpen);
    return !pattern.most || variablesOf(pattern.most).length === 0 || isOpen(pattern.part);
  };
  return patternsOf(format, variable).every(isOpen) && !isEqualTo(format, variable, 'value');
}

function valueLimit({ name, decimals }: Variable, { least, most }: Interval): ScopeLimit {
  return (width) => {
    const [low, high] = [subtract(min(most, 0), width), add(max(least, 0), width)];
    const [from, to] = [low, high].map((end) => decimalText(end, decimals));
    if (low <= least) return high < most ? `${name} <= ${to}` : undefined;
    if (high >= most) return `${from} <= ${name}`;
    return low === negate(high) ? `|${name}| <= ${to}` : `${from} <= ${name} <= ${to}`;
  };
}

/** Each run of letters, such as a-z or a lone `#`, has a letter in the shortest alphabet. */
function alphabetLimit(format: Format, { id, name }: Variable): ScopeLimit[] {
  if (isBrackets(format, id) || !patternsOf(format, id).every(isFree)) return [];
  const alphabet = alphabetOf(format, id);
  const runs = [/[a-z]/g, /[A-Z]/g, /\d/g].map((kind) => alphabet.match(kind) ?? []).filter((run) => run.length > 4);
  const signs = [...alphabet].filter((letter) => !runs.some((run) => (run as string[]).includes(letter)));
  const ordered = [...interleave(runs.map((run) => run.values()))];
  const letters = signs.length > 8 ? [...ordered, ...signs] : [...signs, ...ordered];
  const fewest = Math.max(2, runs.length) + (signs.length > 8 ? 0 : signs.length);
  return [
    (width) => {
      const taken = letters.slice(0, fewest + Number(width) - 1).sort();
      const set = taken.join('').replace(/[-\\\]^[]/g, '\\$&');
      return taken.length < letters.length ? `${name} is [${set}]*` : undefined;
    },
  ];
}
