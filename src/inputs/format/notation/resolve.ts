// From written expressions to those of the model: names become variables, and decimals become whole numbers.

import { binary, constant, innermostScope, mayBeAbsent, pathTo, scopeOfTerm, termsOf } from '../expressions.ts';
import { abs, divide, isFiniteInt, modulo, power } from '../integers.ts';
import type { Comparison, Expr, Format, Operator, Place, Total, Variable } from '../model.ts';
import type { Names } from './names.ts';
import { failAt } from './pieces.ts';
import { call, parseExpression, type Syntax } from './syntax.ts';
import { Tokens, tokensAt } from './tokens.ts';

export interface Context {
  readonly format: Pick<Format, 'scopes' | 'variables'>;
  readonly names: Names;
  /** As in `Format`. */
  readonly cases?: number;
  variableNamed(name: string, place: Place): Variable;
  /** Set where a rule has `a_{i+1}`: that is then the current row, and `a_i` the previous one. */
  readonly isShifted?: boolean;
  /** Receives the element that `a_1` or `a_n` picks. Without it, such a subscript is an error. */
  readonly onElement?: (variable: Variable, position: Syntax) => void;
}

/** An expression whose value counts units of 10^-decimals. */
export interface Scaled {
  readonly expr: Expr;
  readonly decimals: number;
  readonly isWord?: boolean;
}

/** The scope of `i` until the names around it are known. */
const UNPLACED = -1;

/** Gives each `i` outside a total its scope. */
export function placePositions(expr: Expr, scope: number): Expr {
  if (expr.kind === 'position') return expr.scope === UNPLACED ? { ...expr, scope } : expr;
  if (expr.kind === 'binary')
    return { ...expr, left: placePositions(expr.left, scope), right: placePositions(expr.right, scope) };
  return expr.kind === 'abs' || expr.kind === 'prime'
    ? { ...expr, operand: placePositions(expr.operand, scope) }
    : expr;
}

export function resolveInteger(syntax: Syntax, context: Context): Expr {
  const { expr, decimals } = resolveNumber(syntax, context);
  const unit = power(10, decimals);
  if (expr.kind === 'number' && modulo(expr.value, unit) === 0) return constant(divide(expr.value, unit));
  return decimals === 0 ? expr : failAt(syntax.place, `${syntax.text} has decimals, but a whole number is needed here`);
}

function resolveNumber(syntax: Syntax, context: Context): Scaled {
  const scaled = resolve(syntax, context);
  if (scaled.isWord) failAt(syntax.place, `${syntax.text} is a word, not a number; its length is |${syntax.text}|`);
  if (scaled.expr.kind === 'number' && !isFiniteInt(scaled.expr.value))
    failAt(syntax.place, `${syntax.text} is too large, or has no value`);
  return scaled;
}

function aligned(left: Scaled, right: Scaled): [Expr, Expr, number] {
  const decimals = Math.max(left.decimals, right.decimals);
  const scale = (side: Scaled): Expr => binary('*', side.expr, constant(power(10, decimals - side.decimals)));
  return [scale(left), scale(right), decimals];
}

export function resolveComparison(left: Syntax, sign: string, right: Syntax, context: Context): Expr {
  if (sign[0] === '>') return resolveComparison(right, sign.replace('>', '<'), left, context);
  const operator = sign as Comparison;
  const [lefts, rights] = [left, right].map(membersOf);
  if (lefts.length > 1 && lefts.length === rights.length && operator[0] !== '<') {
    return lefts
      .map((each, index) => resolveComparison(each, sign, rights[index], context))
      .reduce((a, b) => binary(operator === '=' ? 'and' : 'or', a, b));
  }
  const sides = [resolve(left, context), resolve(right, context)];
  if (sides.every(({ isWord }) => isWord))
    return { kind: 'binary', operator, left: sides[0].expr, right: sides[1].expr, comparesWords: true };
  const [a, b] = aligned(resolveNumber(left, context), resolveNumber(right, context));
  return binary(operator, a, b);
}

export function membersOf(syntax: Syntax): readonly Syntax[] {
  return syntax.kind === 'call' && syntax.callee === 'tuple' ? syntax.args : [syntax];
}

function resolve(syntax: Syntax, context: Context): Scaled {
  if (syntax.kind === 'number') return { expr: constant(syntax.units), decimals: syntax.decimals };
  if (syntax.kind === 'call') return resolveCall(syntax, context);
  if (syntax.kind === 'text') return { expr: { kind: 'text', text: syntax.word }, decimals: 0, isWord: true };
  const meaning = context.names.meaningOf(syntax.word, syntax.place);
  if (meaning.kind === 'position') {
    return {
      expr: binary('-', { kind: 'position', scope: UNPLACED }, constant(context.isShifted ? 1 : 0)),
      decimals: 0,
    };
  }
  if (meaning.kind === 'product') {
    return resolve(
      meaning.names.map((word): Syntax => ({ ...syntax, word })).reduce((a, b) => call('*', [a, b])),
      context,
    );
  }
  const { subscript } = meaning;
  const variable = context.variableNamed(meaning.name, syntax.place);
  const isEach = context.names.isEach(subscript);
  const isPrevious = context.isShifted ? subscript === 'i' : subscript === 'i-1';
  if (!isEach && !isPrevious && subscript !== 'i+1') {
    if (!context.onElement || !/^(\p{L}+|\d+)([-+]\d+)?$/u.test(subscript) || subscript[0] === 'i') {
      failAt(
        syntax.place,
        `${syntax.text} cannot be used here; a rule may speak of a_i, a_{i-1}, a_{i+1}, or of one element such as a_1`,
      );
    }
    context.onElement(variable, parseExpression(new Tokens(tokensAt(subscript, syntax.place))));
  }
  if (subscript !== '' && (variable.scope === 0 || (variable.type === 'word' && variable.scope === context.cases))) {
    failAt(
      syntax.place,
      `${variable.name} is not an array${variable.type === 'word' ? '; describe its letters with a pattern' : ''}`,
    );
  }
  const expr = { kind: isPrevious ? 'previous' : 'value', variable: variable.id } as const;
  return { expr, decimals: variable.decimals, isWord: variable.type === 'word' };
}

function resolveCall(syntax: Syntax & { kind: 'call' }, context: Context): Scaled {
  const { callee, args, place } = syntax;
  if (callee === 'tuple') failAt(place, 'a pair may only be compared with another by = or !=, or stand before "is"');
  if (callee === 'count') return resolveCount(syntax, context);
  if (args.length === 1 && callee !== 'gcd') {
    const { expr, decimals, isWord } = (callee === 'abs' || callee === 'len' ? resolve : resolveNumber)(
      args[0],
      context,
    );
    if (isWord && expr.kind === 'value') return { expr: { kind: 'length', variable: expr.variable }, decimals };
    if (isWord || callee === 'len')
      failAt(place, 'only a word of the layout has a length; say that it is one, as in: s is [a-z]+');
    if (callee === 'floor')
      return { expr: decimals === 0 ? expr : binary('/', expr, constant(power(10, decimals))), decimals: 0 };
    if (callee === 'abs')
      return { expr: expr.kind === 'number' ? constant(abs(expr.value)) : { kind: 'abs', operand: expr }, decimals };
    return { expr: totalOf(callee as Total['operator'], expr, syntax, context), decimals };
  }
  if (args.length === 1 || ['sum', 'abs', 'len', 'floor'].includes(callee))
    failAt(place, `${callee} takes ${callee === 'gcd' ? 'two values' : 'one value'}`);
  if (callee === '^') return resolvePower(args[0], args[1], context);
  const operator = callee as Operator;
  return args
    .map((arg) => resolveNumber(arg, context))
    .reduce((left, right) => {
      if (operator === '*')
        return { expr: binary('*', left.expr, right.expr), decimals: left.decimals + right.decimals };
      if (operator === '/') {
        const dividend = binary('*', left.expr, constant(power(10, right.decimals)));
        return { expr: binary('/', dividend, right.expr), decimals: left.decimals };
      }
      const [a, b, decimals] = aligned(left, right);
      return { expr: binary(operator, a, b), decimals };
    });
}

function resolvePower(baseSyntax: Syntax, exponentSyntax: Syntax, context: Context): Scaled {
  const base = resolveNumber(baseSyntax, context);
  const exponent = resolveInteger(exponentSyntax, context);
  const count = exponent.kind === 'number' && abs(exponent.value) <= 100 ? Number(exponent.value) : undefined;
  if (count !== undefined && count < 0 && baseSyntax.text === '10') return { expr: constant(1), decimals: -count };
  if (base.decimals > 0 && (count === undefined || base.decimals * count > 1000))
    failAt(exponentSyntax.place, 'a real needs a small, fixed exponent');
  return { expr: binary('^', base.expr, exponent), decimals: base.decimals * Math.max(0, count ?? 0) };
}

function totalOf(operator: Total['operator'], each: Expr, syntax: Syntax, { format }: Context): Expr {
  const scope = innermostScope(format, [each]);
  if (scope === 0) failAt(syntax.place, `${syntax.text} needs a name that is in an array or a repetition`);
  const operand = placePositions(each, scope);
  requireNested(format, [operand], syntax.place);
  const mayLackRows = termsOf(operand).some((term) => mayBeAbsent(format, term));
  return { kind: 'total', operator, scope, operand, mayLackRows, text: syntax.text };
}

/** Letters in a word or a grid, or the elements that equal a value. */
function resolveCount(syntax: Syntax & { kind: 'call' }, context: Context): Scaled {
  const [subject, sought] = syntax.args;
  if (syntax.args.length !== 2) failAt(syntax.place, 'write count(g, "S") for a letter, or count(a, 0) for a value');
  const { expr, isWord } = resolve(subject, context);
  if (!isWord || expr.kind !== 'value' || sought.kind !== 'text' || sought.word.length !== 1) {
    return { expr: totalOf('sum', resolveComparison(subject, '=', sought, context), syntax, context), decimals: 0 };
  }
  const letters: Expr = { kind: 'letters', variable: expr.variable, letters: sought.word };
  // Cases are independent, so a word that stands directly in one is counted by itself.
  const isAlone = [0, context.cases].includes(context.format.variables[expr.variable].scope);
  return { expr: isAlone ? letters : totalOf('sum', letters, syntax, context), decimals: 0 };
}

/** The names of a rule must have values at the same time. */
export function requireNested(format: Context['format'], exprs: readonly Expr[], place: Place): void {
  const innermost = innermostScope(format, exprs);
  const path = pathTo(format, innermost);
  for (const term of exprs.flatMap(termsOf)) {
    const scope = Math.max(0, scopeOfTerm(format, term));
    if (path.includes(scope)) continue;
    const both = `${format.scopes[scope].text} and ${format.scopes[innermost].text}`;
    failAt(
      place,
      `this joins ${both}, whose elements do not pair up; compare with min(...) or max(...) of one of them`,
    );
  }
}
