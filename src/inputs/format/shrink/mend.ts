// Makes an edited input valid again where a small change will do: by counts, ranks, clamping and dropping repeats.

import { countVariablesOf } from '../draw/blueprint.ts';
import { expressionsOf, pathTo, termsOf, variablesOf } from '../expressions.ts';
import type { FormatInput, Table } from '../input.ts';
import { abs, add, clamp, type Int, isFiniteInt, max, min, subtract } from '../integers.ts';
import type { Expr, Format, Interval, Rule, Scope, TableDemand, Total } from '../model.ts';
import { allowedRange, exactly, intersect, isEmpty, isMeasureOf, writtenKnowledge } from '../ranges.ts';
import { breachIn, compileRowRule, perFormat } from '../rules/check.ts';
import { Cursor, compile, type Evaluator } from '../rules/cursor.ts';
import { RowSet } from '../rules/row-set.ts';
import { subjectsOf } from '../rules/table-rules.ts';
import { linearIn } from './axes.ts';
import { keepRows } from './cells.ts';

const MAX_ROUNDS = 12;

/** `pinned` are the variables that the edit set on purpose. False if it could not mend every breach. */
type Mender = (at: Cursor, pinned: readonly number[]) => boolean;

/** False if the input stays invalid. */
export function mend(format: Format, input: FormatInput, pinned: readonly number[]): boolean {
  const menders = mendersOf(format);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const breach = breachIn(format, input);
    if (!breach) return true;
    if (!menders.get(breach.rule)?.(new Cursor(format, input), pinned)) return false;
  }
  return false;
}

export function nearestIn(value: Int, { least, most }: Interval): Int {
  return clamp(value, least, most);
}

const mendersOf = perFormat((format) => {
  const counts = format.scopes.slice(1).map((scope) => countMender(format, scope));
  return new Map<Rule | undefined, Mender | undefined>([
    [undefined, (at, pinned) => counts.every((mender) => mender(at, pinned))],
    ...format.rules.map((rule) => [rule, menderOf(format, rule)] as const),
  ]);
});

function menderOf(format: Format, rule: Rule): Mender | undefined {
  // Clamping a permutation would lose its order.
  const names = rule.kind === 'holds' && rule.implied ? variablesOf(rule.test) : [];
  const whole = format.rules.find((each) => each.kind === 'permutation' && names.includes(each.variable)) ?? rule;
  if (whole.kind === 'permutation') return rankMender(format, whole);
  if ((whole.kind === 'graph' && whole.simple) || whole.kind === 'distinct') return repeatMender(format, whole);
  return whole.kind === 'holds' ? testMender(format, whole) : undefined;
}

function inEachRow(format: Format, scope: number, mender: Mender): Mender {
  return pathTo(format, scope)
    .slice(1)
    .reduceRight<Mender>(
      (inner, id) => (at, pinned) => at.findInRows(id, () => (inner(at, pinned) ? undefined : false)) ?? true,
      mender,
    );
}

function inEachTable(
  format: Format,
  scope: number,
  mender: (table: Table, ...rest: Parameters<Mender>) => boolean,
): Mender {
  return inEachRow(format, format.scopes[scope].parent, (at, pinned) => {
    const table = at.tableOf(scope);
    return !table || mender(table, at, pinned);
  });
}

/** Cuts a table that is too long, and lowers the count of one that is too short. */
function countMender(format: Format, scope: Scope): Mender {
  const [fewest, most] = [compile(format, scope.fewest ?? scope.count), compile(format, scope.count)];
  const [term] = termsOf(scope.count);
  const line = term?.kind === 'value' && linearIn(scope.count, term);
  return inEachTable(format, scope.id, (table, at, pinned) => {
    if (table.length < fewest(at)) {
      if (!line || line.slope <= 0 || term.kind !== 'value' || pinned.includes(term.variable)) return false;
      const { scope: home, column } = format.variables[term.variable];
      at.tables[home].columns[column][at.rows[home]] = Math.floor((table.length - line.offset) / line.slope);
    }
    const count = most(at);
    if (table.length > count) keepRows(table, (row) => row < count);
    return count >= 0;
  });
}

function rankMender(format: Format, rule: Rule & { kind: 'permutation' }): Mender {
  const first = compile(format, rule.first);
  return inEachTable(format, rule.scope, (table, at) => {
    const column = table.columns[format.variables[rule.variable].column];
    const rows = [...column.keys()].filter((row) => column[row] !== undefined);
    rows.sort((a, b) => Number(column[a]) - Number(column[b]));
    const least = first(at);
    for (const [rank, row] of rows.entries()) column[row] = add(least, rank);
    return true;
  });
}

/** Drops the rows that have become equal to an earlier one, and the edges that have become loops. */
function repeatMender(format: Format, rule: Rule & TableDemand): Mender {
  const subjects = subjectsOf(rule);
  let hasDropped = false;
  const dropRepeats = inEachTable(format, rule.scope, (table) => {
    const { length } = table;
    const columns = subjects.map((id) => table.columns[format.variables[id].column]);
    const [from, to] = columns as Int[][];
    const ends =
      rule.kind === 'graph' && !rule.directed && [min, max].map((pick) => from.map((u, row) => pick(u, to[row])));
    const seen = new RowSet(ends || columns, table.length);
    const isLoop = (row: number): boolean => rule.kind === 'graph' && from[row] === to[row];
    keepRows(table, (row) => columns.some((column) => column[row] === undefined) || (!isLoop(row) && seen.add(row)));
    hasDropped ||= table.length < length;
    return true;
  });
  return (at, pinned) => {
    hasDropped = false;
    return !subjects.some((id) => pinned.includes(id)) && dropRepeats(at, pinned) && hasDropped;
  };
}

/** Changes one value in each row that breaks the rule: by preference the last, and towards 0. */
function testMender(format: Format, rule: Rule & { kind: 'holds' }): Mender {
  const holds = compileRowRule(format, rule);
  const terms = expressionsOf(rule).flatMap(termsOf);
  const values = new Map(terms.map((term) => [term, compile(format, term)]));
  const counts = countVariablesOf(format);
  const allowed = (isTarget: (term: Expr) => boolean, at: Cursor): Interval =>
    allowedRange(rule.test, isTarget, {
      ...writtenKnowledge(format),
      term: (term) => (isTarget(term) || !values.has(term) ? undefined : exactly((values.get(term) as Evaluator)(at))),
    });
  const targets = terms.flatMap((term) => (term.kind === 'value' || term.kind === 'length' ? [term.variable] : []));
  const ids = [...new Set(targets)].sort((a, b) => b - a);

  function change(id: number, mayGrow: boolean, at: Cursor): boolean {
    const { scope, column, range } = format.variables[id];
    const [cells, row] = [at.tables[scope].columns[column], at.rows[scope]];
    const old = cells[row];
    const wanted = intersect(range, allowed(isMeasureOf(id), at));
    if (old === undefined || isEmpty(wanted)) return false;
    const nearest = nearestIn(typeof old === 'string' ? old.length : old, wanted);
    for (const step of [0, -1, 1, -2, 2]) {
      const value = add(nearest, step);
      if (value !== nearestIn(value, wanted) || (typeof old !== 'string' && !mayGrow && abs(value) > abs(old)))
        continue;
      cells[row] = typeof old === 'string' ? old.slice(0, Number(value)) : value;
      if (holds(at)) return true;
    }
    cells[row] = old;
    return false;
  }

  /** Spreads what a sum is off by over its rows, from the last. */
  function spread(total: Total, at: Cursor, pinned: readonly number[]): boolean {
    const { operand, operator, scope } = total;
    const table = at.tableOf(scope);
    if (!table || operator !== 'sum' || operand.kind !== 'value' || pinned.includes(operand.variable)) return false;
    const { id, column, range } = format.variables[operand.variable];
    const sum = (values.get(total) as Evaluator)(at);
    let lacking = subtract(
      nearestIn(
        sum,
        allowed((term) => term === total, at),
      ),
      sum,
    );
    if (counts.has(id) || !isFiniteInt(lacking)) return false;
    const cells = table.columns[column] as (Int | undefined)[];
    for (let row = table.length - 1; row >= 0 && lacking !== 0; row--) {
      const old = cells[row];
      if (old === undefined) continue;
      const value = nearestIn(add(old, lacking), range);
      cells[row] = value;
      lacking = subtract(lacking, subtract(value, old));
    }
    at.totals.clear();
    return holds(at);
  }

  return inEachRow(format, rule.scope, (at, pinned) => {
    if (holds(at)) return true;
    const free = ids.filter((id) => !pinned.includes(id));
    return (
      free.some((id) => change(id, false, at)) ||
      free.some((id) => !counts.has(id) && change(id, true, at)) ||
      terms.some((term) => term.kind === 'total' && spread(term, at, pinned))
    );
  });
}
