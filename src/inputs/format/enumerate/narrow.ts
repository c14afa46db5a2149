// What the values chosen so far leave open for the next one. This only saves work: the rules are still checked.

import { binary, isConstantBound, isTableRule, pathTo, termsOf, variablesOf } from '../expressions.ts';
import { add, multiply, subtract } from '../integers.ts';
import type { Expr, Format, Interval, Rule, TableDemand, Total, Variable } from '../model.ts';
import { allowedRange, exactly, intersect, isMeasureOf, type Knowledge, rangeOf, writtenKnowledge } from '../ranges.ts';
import { type Cursor, compile, compileCell, compilePresence, type Evaluator } from '../rules/cursor.ts';
import { compileTableRule, subjectsOf } from '../rules/table-rules.ts';

/** The range of a value, or of a word's length. Cells that are not chosen yet must be undefined. */
export function compileRange(format: Format, variable: Variable): Evaluator<Interval> {
  const limits = format.rules.flatMap((rule) => {
    if (rule.kind === 'order' && rule.variable === variable.id && variable.type === 'number')
      return [compileOrderLimit(variable, rule.order.includes('increasing') === rule.order.startsWith('non'))];
    const isOwn = rule.kind === 'holds' && !isConstantBound(rule) && variablesOf(rule.test).includes(variable.id);
    return (
      (isOwn && pathTo(format, variable.scope).includes(rule.scope) && compileLimit(format, variable, rule.test)) || []
    );
  });
  return (at) => limits.reduce((range, limit) => intersect(range, limit(at) ?? range), variable.range);
}

type Limit = Evaluator<Interval | undefined>;

function compileOrderLimit(variable: Variable, falls: boolean): Limit {
  const previous = compileCell(variable, 1) as Evaluator<number | undefined>;
  return (at) => {
    const value = previous(at);
    if (value === undefined) return undefined;
    return falls ? { least: -Infinity, most: value } : { least: value, most: Infinity };
  };
}

/** Undefined where the test needs something that is only chosen later. */
function compileLimit(format: Format, variable: Variable, written: Expr): Limit | undefined {
  const path = pathTo(format, variable.scope);
  const isTarget = isMeasureOf(variable.id);
  const known = new Map<Expr, Limit>();
  let isUsable = true;

  /** A sum that is under way becomes the current row's part, plus a term for all the other rows. */
  function opened(expr: Expr): Expr {
    if (expr.kind === 'binary') return { ...expr, left: opened(expr.left), right: opened(expr.right) };
    if (expr.kind === 'abs' || expr.kind === 'prime') return { ...expr, operand: opened(expr.operand) };
    if (termsOf(expr).length === 0 || isTarget(expr)) return expr;
    if (expr.kind === 'letters' && expr.variable === variable.id) return expr;
    isUsable &&= variablesOf(expr).every((id) => id <= variable.id);
    if (expr.kind !== 'total' || !path.includes(expr.scope)) {
      known.set(expr, compileKnown(format, expr));
      return expr;
    }
    isUsable &&= expr.operator === 'sum' && variablesOf(expr).includes(variable.id);
    known.set(expr, compileOtherRows(format, expr));
    return binary('+', expr, opened(expr.operand));
  }

  const test = opened(written);
  if (!isUsable) return undefined;
  const ranges = new Map<Expr, Interval>();
  const knowledge: Knowledge = { ...writtenKnowledge(format), term: (term) => ranges.get(term) };
  return (at) => {
    for (const [term, limit] of known) {
      const range = limit(at);
      if (!range) return undefined;
      ranges.set(term, range);
    }
    return allowedRange(test, isTarget, knowledge);
  };
}

function compileKnown(format: Format, term: Expr): Limit {
  const value = compile(format, term);
  const isPresent = compilePresence(format, [term]);
  return (at) => {
    at.totals.clear();
    return isPresent?.(at) === false ? undefined : exactly(value(at));
  };
}

function compileOtherRows(format: Format, total: Total): Limit {
  const sum = compile(format, total);
  const scope = format.scopes[total.scope];
  const count = compile(format, scope.count);
  const each = rangeOf(total.operand, writtenKnowledge(format));
  const mayLack = total.mayLackRows || scope.fewest !== undefined;
  const [least, most] = [mayLack && each.least > 0 ? 0 : each.least, mayLack && each.most < 0 ? 0 : each.most];
  return (at) => {
    const [table, row] = [at.tables[scope.id], at.rows[scope.id]];
    const { length } = table;
    at.totals.clear();
    table.length = row;
    const earlier = sum(at);
    table.length = length;
    at.totals.clear();
    const laterCount = subtract(count(at), row + 1);
    return { least: add(earlier, multiply(laterCount, least)), most: add(earlier, multiply(laterCount, most)) };
  };
}

/** Tests of whether the rows so far, with the value just chosen, can still meet the rules about a whole column. */
export function compilePrefixTests(format: Format, { id, scope }: Variable): Evaluator<boolean>[] {
  const isOwn = (rule: Rule): rule is Rule & TableDemand => isTableRule(rule) && Math.max(...subjectsOf(rule)) === id;
  return format.rules.filter(isOwn).map((rule) => {
    if (rule.kind === 'graph' || rule.kind === 'order') {
      const findFlaw = compileTableRule(format, rule.kind === 'graph' ? { ...rule, connected: false } : rule);
      const isEarly = rule.kind === 'graph' && [rule.first, rule.last].flatMap(variablesOf).some((each) => each > id);
      return (at: Cursor) => isEarly || !findFlaw(at.tables[scope], at);
    }
    const subjects = subjectsOf(rule).map((each) => format.variables[each].column);
    return (at) => {
      const [{ columns }, row] = [at.tables[scope], at.rows[scope]];
      for (let earlier = 0; earlier < row; earlier++) {
        if (subjects.every((each) => columns[each][row] !== undefined && columns[each][row] === columns[each][earlier]))
          return false;
      }
      return true;
    };
  });
}
