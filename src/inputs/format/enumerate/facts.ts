// What follows from a format before any value is chosen.

import { UsageError } from '../../../core/errors.ts';
import { withImplied } from '../draw/implied.ts';
import { binary, constant, innermostScope, isConstantBound, keyOf, variablesOf } from '../expressions.ts';
import { divide, type Int, subtract } from '../integers.ts';
import type { Expr, Format, Rule, Total } from '../model.ts';
import { withRanges } from '../notation/variable-ranges.ts';
import { isTest } from '../propagate.ts';
import { allowedRange, intersect, isMeasureOf, rangeOf, writtenKnowledge } from '../ranges.ts';

/** Whether every value in a variable's range meets this bound. Not so where the rules leave the variable no value. */
export function isKeptByRange(format: Format, rule: Rule): boolean {
  if (rule.kind !== 'holds' || !isConstantBound(rule)) return false;
  const [id] = variablesOf(rule.test);
  const { range } = format.variables[id];
  return keyOf(intersect(range, allowedRange(rule.test, isMeasureOf(id), writtenKnowledge(format)))) === keyOf(range);
}

/** `sum(n) <= 2e5` and the like, which fewer rows meet too. */
export function sumLimitOf(format: Format, rule: Rule): { total: Total; most: Int } | undefined {
  if (rule.kind !== 'holds' || rule.test.kind !== 'binary') return undefined;
  const { operator, left, right } = rule.test;
  if ((operator !== '<' && operator !== '<=') || left.kind !== 'total' || right.kind !== 'number') return undefined;
  if (left.operator !== 'sum' || rangeOf(left.operand, writtenKnowledge(format)).least < 0) return undefined;
  return { total: left, most: subtract(right.value, operator === '<' ? 1 : 0) };
}

export function unlessContradictory(narrow: () => Format): Format | undefined {
  try {
    return narrow();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** The format in which these hold too, wherever their names have values. Undefined if they cannot. */
export function withTests(format: Format, tests: readonly Expr[]): Format | undefined {
  const { place } = format.scopes[0];
  const rules = tests
    .filter((test) => variablesOf(test).length > 0)
    .map(
      (test): Rule => ({ kind: 'holds', test, scope: innermostScope(format, [test]), text: '', place, implied: true }),
    );
  return unlessContradictory(() => withRanges({ ...format, rules: [...format.rules, ...rules] }));
}

/** The format with the ranges that its trees, distinct values and sums leave to the counts. */
export function tightened(format: Format): Format {
  const isWritten = (test: Expr): boolean => variablesOf(test).every((id) => id < format.variables.length);
  const implied = withImplied(format).format.rules.slice(format.rules.length).filter(isTest);
  const fromSums = format.rules.flatMap((rule) => {
    const { total, most = 0 } = sumLimitOf(format, rule) ?? {};
    if (!total || total.mayLackRows) return [];
    const { count, when, fewest } = format.scopes[total.scope];
    const { least } = rangeOf(total.operand, writtenKnowledge(format));
    return least > 0 && !when && !fewest ? [binary('<=', count, constant(divide(most, least)))] : [];
  });
  return withTests(format, [...implied.map(({ test }) => test).filter(isWritten), ...fromSums]) ?? format;
}
