// Every single case of a format whose input is a repetition of cases, and inputs that hold many of them.

import { constant, isConstantBound } from '../expressions.ts';
import type { FormatInput, Table } from '../input.ts';
import { divide, type Int, max } from '../integers.ts';
import type { Format } from '../model.ts';
import { exactly, rowsRange, writtenKnowledge } from '../ranges.ts';
import { Cursor, compile } from '../rules/cursor.ts';
import { sumLimitOf } from './facts.ts';
import { enumerateInputs } from './inputs.ts';

export interface CaseList {
  readonly count: number;
  /** Any this many of the cases fit into one input. */
  readonly casesPerInput: number;
  /** A valid input of these cases, of which the last is repeated if the format needs more. It must not be changed. */
  inputOf(indices: readonly number[]): FormatInput;
}

/** Whether nothing but their number and upper bounds on sums limits which cases may share an input. */
export function canPackCases(format: Format): boolean {
  if (format.cases === undefined) return false;
  const { fewest, count } = format.scopes[format.cases];
  return (
    format.scopes[0].variables.length === (fewest ? 0 : 1) &&
    (fewest !== undefined || count.kind === 'value') &&
    format.rules.every((rule) => rule.scope > 0 || isConstantBound(rule) || sumLimitOf(format, rule))
  );
}

/** Undefined where `canPackCases` says no, and where `enumerateInputs` would give undefined for single cases. */
export function enumerateCases(format: Format, limit?: number): CaseList | undefined {
  if (format.cases === undefined || !canPackCases(format)) return undefined;
  const scope = format.scopes[format.cases];
  const single: Format = {
    ...format,
    variables: format.variables.map((each) => (each.scope === 0 ? { ...each, range: exactly(1) } : each)),
    scopes: format.scopes.map((each) => (each === scope ? { ...each, count: constant(1), fewest: undefined } : each)),
    rules: format.rules.filter((rule) => rule.scope > 0 || !isConstantBound(rule)),
  };
  const sums = format.rules.flatMap((rule) => (rule.scope === 0 && sumLimitOf(format, rule)) || []);
  const parts = sums.map(({ total }) => compile(single, total));
  const largest: Int[] = sums.map(() => 0);
  let at: Cursor | undefined;
  const list = enumerateInputs(single, limit, (input) => {
    at ??= new Cursor(single, input);
    at.totals.clear();
    for (const [index, part] of parts.entries()) largest[index] = max(largest[index], part(at));
  });
  const rows = rowsRange(scope, writtenKnowledge(format));
  const fits = sums.map(({ most }, index) => (largest[index] === 0 ? Infinity : Number(divide(most, largest[index]))));
  const casesPerInput = Math.min(Number(rows.most), ...fits);
  if (!list || casesPerInput < Math.max(1, Number(rows.least))) return undefined;
  return {
    count: list.count,
    casesPerInput,
    inputOf(indices) {
      const cases = indices.map((index) => list.inputAt(index).inner[scope.column][0] as Table);
      while (cases.length < rows.least) cases.push(cases[cases.length - 1]);
      const table: Table = {
        length: cases.length,
        columns: scope.variables.map((_, column) => cases.map(({ columns }) => columns[column][0])),
        inner: scope.inner.map((_, column) => cases.map(({ inner }) => inner[column][0])),
      };
      return { length: 1, columns: scope.fewest ? [] : [[cases.length]], inner: [[table]] };
    },
  };
}
