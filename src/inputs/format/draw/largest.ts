// How large the inputs of a format get.

import { maxOf, sum } from '../../../core/numbers.ts';
import { range, rotated } from '../../../core/sequences.ts';
import { formatSize, MIB } from '../../../core/units.ts';
import { termsOf, variablesOf } from '../expressions.ts';
import { clamp, decimalText, type Int, min } from '../integers.ts';
import type { Expr, Format, Interval } from '../model.ts';
import { failAt } from '../notation/pieces.ts';
import { isTest, propagate } from '../propagate.ts';
import { allowedRange, exactly, type Knowledge, rangeOf, rowsRange, writtenKnowledge } from '../ranges.ts';
import { type Blueprint, countVariablesOf } from './blueprint.ts';

const MAX_INPUT_BYTES = 512 * MIB;

/** The ranges when each count in turn, starting with this one, is made as large as the rules still allow. */
export function largestRanges({ format, stages }: Blueprint, size: number, start = 0): Interval[] {
  const ranges = format.variables.map(({ range }) => range);
  const caseCounts = format.cases === undefined ? [] : variablesOf(format.scopes[format.cases].count);
  const counts = stages
    .flatMap(({ steps }) => steps)
    .filter(({ isCount, variable }) => (isCount || variable.type === 'word') && !caseCounts.includes(variable.id));
  const tests = format.rules.filter(isTest);
  for (const { variable } of rotated(counts, start)) {
    const { least, most } = ranges[variable.id];
    ranges[variable.id] = exactly(clamp(size, least, most));
    propagate(format, tests, ranges);
  }
  return ranges;
}

/** See `Sizing.largestSize`. */
export function largestSizeOf(format: Format): number {
  const known = writtenKnowledge(format);
  const counts = countVariablesOf(format);
  const sized = format.variables.filter(({ id, type }) => counts.has(id) || type === 'word');
  const rows = format.scopes.slice(1).map(({ count }) => rangeOf(count, known));
  return maxOf([...sized.map((variable) => variable.range), ...rows].map(({ most }) => Number(most)));
}

/** Each sum that has an upper bound: the scope in a row of which it is taken, and the scope of what it adds up. */
export function boundedSums({
  format,
  stages,
}: Blueprint): { within: number; scope: number; operand: Expr; most: Int }[] {
  const known = writtenKnowledge(format);
  return stages
    .flatMap(({ quotas }) => quotas)
    .flatMap(({ total, tests, isTotal }) => {
      const most = tests.reduce(
        (bound: Int, { test }) => min(bound, allowedRange(test, isTotal, known).most),
        Infinity,
      );
      const sums = [];
      for (
        let sum: Expr = total;
        sum.kind === 'total' && sum.operator === 'sum' && most < Infinity;
        sum = sum.operand
      ) {
        sums.push({ within: format.scopes[total.scope].parent, scope: sum.scope, operand: sum.operand, most });
      }
      return sums.slice(-1);
    });
}

/** Refuses a format whose largest input is too large, by an estimate that errs on the low side. */
export function requireModestSize(blueprint: Blueprint): void {
  const { format, written } = blueprint;
  const sums = boundedSums(blueprint);
  const starts = Math.min(4, countVariablesOf(written).size + 1);
  for (const ranges of range(0, starts - 1).map((start) => largestRanges(blueprint, Infinity, start))) {
    const known: Knowledge = { format, variable: (id) => ranges[id] };
    const rows = [1];
    for (const scope of format.scopes.slice(1)) {
      // A count such as `i` is at its largest in one row only.
      const { least, most } = rowsRange(scope, known);
      const each = termsOf(scope.count).some(({ kind }) => kind === 'position')
        ? (Number(least) + Number(most)) / 2
        : Number(most);
      const caps = sums
        .filter((sum) => sum.scope === scope.id)
        .map((sum) => (rows[sum.within] * Number(sum.most)) / Math.max(0, Number(rangeOf(sum.operand, known).least)));
      const fromTotal = termsOf(scope.count).some(({ kind }) => kind === 'total') ? Number(least) : each;
      rows[scope.id] = Math.min(rows[scope.parent] * fromTotal, ...caps.filter((cap) => cap >= 0));
    }
    const bytes = written.variables.map(({ id, type, scope, decimals, when }) => {
      const width =
        type === 'word'
          ? Number(ranges[id].most)
          : type === 'choice'
            ? 0
            : decimalText(ranges[id].most, decimals).length;
      return (rows[scope] * (width + 1)) / (when ? Number(format.variables[when.choice].range.most) + 1 : 1);
    });
    if (!(sum(bytes) > MAX_INPUT_BYTES)) continue;
    const { name, place } = written.variables[bytes.indexOf(maxOf(bytes))];
    const advice = 'lower a bound, or add the rule that limits the whole, such as sum(n) <= 2e5 or n*m <= 1e6';
    failAt(place, `${name} would make an input of more than ${formatSize(MAX_INPUT_BYTES)}; ${advice}`);
  }
}
