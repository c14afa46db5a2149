// Fills tables. A row that cannot meet its rules is tried again, and if it keeps failing, so is the row around it.

import { formatCount } from '../../../core/units.ts';
import { isTableRule } from '../expressions.ts';
import { emptyTable, type Table, type Value } from '../input.ts';
import { clamp, type Int, max } from '../integers.ts';
import type { Branches, Format, Interval, Rule } from '../model.ts';
import { failAt } from '../notation/pieces.ts';
import type { Cursor } from '../rules/cursor.ts';
import { subjectsOf } from '../rules/table-rules.ts';
import { choose } from './choose.ts';
import { advance, type Distinct, distinctsOf, isPresent } from './distinct.ts';
import type { CasesShape, Drawing, Frame, Try } from './drawing.ts';
import { planFromOld } from './nearby.ts';
import { outlookOf } from './outlook.ts';
import { planColumns, plantEnds } from './plans.ts';
import { openLedger } from './quotas.ts';
import type { Stage, Step } from './stage.ts';
import { chooseCount } from './windows.ts';

const ROW_TRIES = 12;
/** Tries at a value that is not taken yet, before the rest are gone through in order. */
const REPEAT_TRIES = 4;
const MAX_VALUES = 60_000_000;

/** A table for the cursor's row of the scope's parent. With `old`, it departs from that as little as it can. */
export function fillTable(stage: Stage, length: number, drawing: Drawing, old?: Table): Table | undefined {
  const { at } = drawing;
  const { scope } = stage;
  const table = emptyTable(scope);
  table.length = length;
  at.tables[scope.id] = table;
  if (scope.id > 0) at.tables[scope.parent].inner[scope.column][at.rows[scope.parent]] = table;
  drawing.valueCount += length * stage.steps.length;
  if (drawing.valueCount > MAX_VALUES)
    failAt(scope.place, `${scope.text} makes more than ${formatCount(MAX_VALUES)} values; lower a bound`);
  const met = new Set<Rule>();
  if (length > 0) {
    const { ranges, blocked, term } = outlookOf(stage, at);
    const isTop = scope.id === 0 || scope.id === at.format.cases;
    const frame: Frame = { ranges, blocked, term, stage, table, isTop, plans: [], met };
    if (old?.length === length) planFromOld(old, frame, drawing);
    if (scope.id === 0 && drawing.cases) planCaseCount(frame, drawing.cases, at.format);
    planColumns(frame, drawing);
    if (!fillRows(frame, drawing, old?.length === length ? old : undefined)) return undefined;
  }
  for (const { rule, check } of stage.tableRules) if (!met.has(rule) && check(at)) return drawing.fail(rule);
  table.columns.length = stage.steps.length;
  return table;
}

function planCaseCount({ plans }: Frame, { count }: CasesShape, format: Format): void {
  const counted = format.scopes[format.cases ?? 0].count;
  if (counted.kind === 'value') plans[format.variables[counted.variable].column] = { values: [count] };
}

function fillRows(frame: Frame, drawing: Drawing, old?: Table): boolean {
  const { stage, table, plans } = frame;
  const { at } = drawing;
  const { scope } = stage;
  const steps: Step[] = [];
  const isUnmet = (id: number): boolean =>
    stage.tableRules.some(
      ({ rule }) => !frame.met.has(rule) && rule.kind === 'distinct' && rule.variables.includes(id),
    );
  for (const step of stage.steps) {
    const { id, column, when } = step.variable;
    const values = plans[column]?.values;
    const isFree =
      !old &&
      !when &&
      !frame.isTop &&
      step.variable.type === 'number' &&
      step.lows.length + step.highs.length + step.ahead.length + step.due.length === 0;
    if (isFree && values && scope.inner.length === 0 && !isUnmet(id) && areInRange(values as Int[], frame.ranges[id]))
      table.columns[column] = values as Value[];
    else steps.push(step);
  }
  if (drawing.aim === 'ends') plantEnds(frame, drawing);
  if (steps.length === 0 && scope.inner.length === 0 && stage.lastChecks.length === 0) return true;
  // A value that departs from its plan may break what the plan met.
  const promised = [...frame.met].filter(
    (rule) => isTableRule(rule) && steps.some(({ variable }) => subjectsOf(rule).includes(variable.id)),
  );
  for (const rule of promised) frame.met.delete(rule);
  const distincts = distinctsOf(frame, at.format);
  const ledgers = stage.quotas.map((quota) => openLedger(quota, frame, drawing, old !== undefined));
  const how: Try = { isRandom: false, isCareful: false };
  const outerSize = drawing.size;
  for (let row = 0; row < table.length; row++) {
    at.rows[scope.id] = row;
    const size = scope.id === at.format.cases ? (drawing.cases?.sizeAt(row) ?? outerSize) : outerSize;
    let swept: Distinct | undefined;
    for (let failures = 0, repeats = 0; ; ) {
      const valueCount = drawing.valueCount;
      how.isRandom = failures > 1 || repeats > 0 || (failures > 0 && !frame.isTop);
      how.isCareful = failures > 0;
      if (frame.isTop) {
        // The rules may leave no case that is as small as was asked.
        drawing.size = size + (failures >> 2);
        drawing.startCase();
      }
      for (const ledger of ledgers) ledger.open(row, failures > 1 || repeats > 1);
      const isFilled = fillRow(steps, frame, drawing, how, swept, old);
      const repeated =
        isFilled && distincts.length > 0
          ? distincts.find((each) => isPresent(each, table, row) && each.seen.has(row))
          : undefined;
      if (isFilled && !repeated) break;
      drawing.waste += drawing.valueCount - valueCount + 1;
      drawing.valueCount = valueCount;
      if (
        repeated &&
        (++repeats > REPEAT_TRIES || repeated.sweep) &&
        repeated.variables.every(({ type }) => type === 'number')
      )
        swept = repeated;
      const isOver = swept
        ? !advance(swept, frame)
        : repeated
          ? repeats > 50 * ROW_TRIES
          : ++failures >= (scope.id === 0 ? 2 : ROW_TRIES);
      if (isOver || drawing.waste > drawing.wasteLimit + 20 * valueCount)
        return drawing.fail(repeated?.rule, 0) ?? false;
    }
    for (const each of distincts) if (isPresent(each, table, row)) each.seen.add(row);
    for (const ledger of ledgers) ledger.close();
  }
  drawing.size = outerSize;
  return true;
}

function areInRange(values: readonly Int[], { least, most }: Interval): boolean {
  for (const value of values) if (value < least || value > most) return false;
  return true;
}

function isTaken(when: Branches | undefined, { table }: Frame, { format, rows }: Cursor): boolean {
  if (!when) return true;
  const { column, scope } = format.variables[when.choice];
  return when.indices.includes(table.columns[column][rows[scope]] as number);
}

function fillRow(
  steps: readonly Step[],
  frame: Frame,
  drawing: Drawing,
  how: Try,
  swept?: Distinct,
  old?: Table,
): boolean {
  const { at, blueprint } = drawing;
  const { stage, table } = frame;
  const row = at.rows[stage.scope.id];
  for (const step of steps) {
    const { variable } = step;
    if (!isTaken(variable.when, frame, at)) table.columns[variable.column][row] = undefined;
    else if (!choose(step, frame, drawing, how, swept?.sweep?.[swept.variables.indexOf(variable)])) return false;
  }
  for (const id of stage.scope.inner) {
    const inner = blueprint.stages[id];
    const { column, when } = inner.scope;
    table.inner[column][row] = undefined;
    if (!isTaken(when, frame, at)) continue;
    const before = old?.inner[column][row];
    const length = lengthOf(inner, drawing, how.isRandom ? undefined : before);
    if (length === undefined || !fillTable(inner, length, drawing, how.isRandom ? undefined : before)) return false;
  }
  for (const check of stage.lastChecks) {
    const breach = check(at);
    if (breach) return drawing.fail(breach.rule) ?? false;
  }
  return true;
}

function lengthOf({ scope, count, fewest }: Stage, drawing: Drawing, old?: Table): number | undefined {
  const { at } = drawing;
  const most = count(at);
  const least = max(0, fewest ? fewest(at) : most);
  if (!(least <= most)) return drawing.fail(undefined);
  if (!fewest) return Number(most);
  const wish = old?.length ?? (scope.id === at.format.cases ? drawing.cases?.count : undefined);
  if (wish !== undefined) return Number(clamp(wish, least, most));
  const range = { least, most: clamp(drawing.size, least, most) };
  if (scope.parent === 0 || scope.parent === at.format.cases || drawing.aim === 'least' || drawing.aim === 'most')
    return Number(chooseCount(range, drawing));
  // With no column of counts to shape, the lengths in a case are all random, all largest, or rise with the row.
  drawing.lengthStyles[scope.id] ??= drawing.dice.below(4);
  const style = drawing.lengthStyles[scope.id];
  const length = style % 2 === 0 ? drawing.dice.between(least, range.most) : range.most;
  return Number(style < 2 ? length : clamp(at.rows[scope.parent], least, length));
}
