import { binary, constant, expressionsOf, mayBeAbsent, pathTo, scopeOfTerm, termsOf } from '../expressions.ts';
import type { Binary, Expr, Format, RowDemand, Rule } from '../model.ts';
import { comesWith, everyTerm, isTest, type Test } from '../propagate.ts';
import { isMeasureOf, writtenKnowledge } from '../ranges.ts';
import { compileCheck, compileRowRule } from '../rules/check.ts';
import { compile, compilePresence } from '../rules/cursor.ts';
import { isSettled, type Limit, type Stage, type Step } from './stage.ts';

/** Hands a rule to the step that must meet it, and to the earlier steps that must leave room. */
export function assign(rule: Rule & RowDemand, format: Format, stages: readonly Stage[]): void {
  const terms = expressionsOf(rule).flatMap(termsOf);
  const open = terms.filter((term) => term.kind === 'total' && !isSettled(format, term, rule.scope));
  const owner = stages[rule.scope].steps.findLast(({ variable }) => terms.some((term) => isOf(term, variable.id)));
  if (open.length > 0 || !owner) {
    const scope = Math.min(rule.scope, ...open.map((term) => scopeOfTerm(format, term)));
    stages[scope].lastChecks.push(compileCheck(format, rule, scope));
  } else if (!isTest(rule) || !addLimits(rule, owner, format))
    owner.due.push({ rule, holds: compileRowRule(format, rule) });
  if (!isTest(rule)) return;
  const known = writtenKnowledge(format);
  const all = everyTerm(rule.test);
  for (const { steps, scope } of pathTo(format, rule.scope).map((id) => stages[id])) {
    for (const [index, step] of steps.entries()) {
      if ((step === owner && open.length === 0) || !terms.some((term) => isOf(term, step.variable.id))) continue;
      // Unless something of this row is known by now, the table's ranges have left the room.
      const isKnown = (term: Expr): boolean =>
        term.kind === 'total'
          ? index > 0
          : scopeOfTerm(format, term) === scope.id &&
            !steps.slice(index).some(({ variable }) => isOf(term, variable.id));
      if (terms.some(isKnown) && all.every((term) => comesWith(format, term, step.variable, known)))
        step.ahead.push(rule);
    }
  }
}

function isOf(term: Expr, variable: number): boolean {
  return term.kind !== 'previous' && 'variable' in term && term.variable === variable;
}

/** Moves all but the variable to the other side of a comparison, where it is only added or taken away. */
function isolated(test: Binary, variable: number): Binary {
  const isOnLeft = termsOf(test.left).some((term) => isOf(term, variable));
  const [own, other] = isOnLeft ? [test.left, test.right] : [test.right, test.left];
  if (own.kind !== 'binary' || (own.operator !== '+' && own.operator !== '-')) return test;
  const isFirst = termsOf(own.left).some((term) => isOf(term, variable));
  const [inner, rest] = isFirst ? [own.left, own.right] : [own.right, own.left];
  const isTurned = own.operator === '-' && !isFirst;
  const moved = isTurned ? binary('-', rest, other) : binary(own.operator === '+' ? '-' : '+', other, rest);
  return isolated(
    isOnLeft === isTurned ? { ...test, left: moved, right: inner } : { ...test, left: inner, right: moved },
    variable,
  );
}

/** False if the rule is more than a lower or an upper bound on the step's variable. */
function addLimits(rule: Test, { variable, lows, highs }: Step, format: Format): boolean {
  if (rule.test.kind !== 'binary' || rule.test.comparesWords || !['<', '<=', '='].includes(rule.test.operator))
    return false;
  if (termsOf(rule.test).filter((term) => isOf(term, variable.id)).length > 1) return false;
  const test = isolated(rule.test, variable.id);
  const isOwn = isMeasureOf(variable.id);
  const isMagnitude = test.left.kind === 'abs' && isOwn(test.left.operand) && test.operator !== '=';
  const isOnLeft = isOwn(test.left) || isMagnitude;
  const other = isOnLeft ? test.right : test.left;
  const terms = termsOf(other);
  if (!isOnLeft && !isOwn(test.right)) return false;
  const isOuter = terms.every((term) => scopeOfTerm(format, term) !== variable.scope && !mayBeAbsent(format, term));
  // The table's ranges already hold such a bound.
  if (isOuter && test === rule.test && hasExactRange(other)) return true;
  const isPresent = compilePresence(format, [other]);
  const limit = (expr: Expr, absent: number): Limit => {
    const bound = compile(format, expr);
    return { rule, at: isPresent ? (at) => (isPresent(at) ? bound(at) : absent) : bound };
  };
  const bound = binary(isOnLeft ? '-' : '+', other, constant(test.operator === '<' ? 1 : 0));
  if (isOnLeft || test.operator === '=') highs.push(limit(bound, Infinity));
  if (!isOnLeft || test.operator === '=') lows.push(limit(bound, -Infinity));
  if (isMagnitude) lows.push(limit(binary('-', constant(0), bound), -Infinity));
  return true;
}

/** Whether interval arithmetic gives the very value, once the terms are known. */
function hasExactRange(expr: Expr): boolean {
  if (expr.kind !== 'binary') return expr.kind !== 'abs' && expr.kind !== 'letters';
  const isExact =
    ['+', '-', '*', 'min', 'max'].includes(expr.operator) ||
    (expr.operator === '/' && expr.right.kind === 'number' && expr.right.value > 0);
  return isExact && hasExactRange(expr.left) && hasExactRange(expr.right);
}
