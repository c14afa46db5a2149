// A format's names and expressions in C++. Each scope is a struct, whose current row is `row1` at the index `i1`.

import { UsageError } from '../../../core/errors.ts';
import { stringLiteral } from '../../../files/carried.ts';
import { constant, isComparison, keyOf, pathTo, termsOf } from '../expressions.ts';
import { abs, add, bitLength, divide, type Int, isFiniteInt, max, modulo, power } from '../integers.ts';
import type { Binary, Branches, Expr, Format, Interval, Pattern, Total, Variable } from '../model.ts';
import { exactly, rangeOf, writtenKnowledge } from '../ranges.ts';

/** What `long long` and `__int128` hold with room to spare, since a product stops growing at a quarter of their range. */
const NARROW_BITS = 60;
const WIDE_BITS = 120;
const FUNCTIONS: Readonly<Record<string, string>> = {
  '/': 'quotient',
  '%': 'modulo',
  '^': 'power',
  min: 'minimum',
  max: 'maximum',
  gcd: 'greatestDivisor',
};
const SIGNS: Readonly<Record<string, string>> = { '=': '==', and: '&&', or: '||' };

export function rowName(scope: number): string {
  return scope === 0 ? 'input' : `row${scope}`;
}

export function rowType(scope: number): string {
  return scope === 0 ? 'Input' : `Row${scope}`;
}

/** A name of one letter is no keyword or macro, and any other is set apart from them. */
export function memberName({ id, name, type }: Variable): string {
  if (type === 'choice') return `line${id}`;
  return /^[a-z]$/.test(name) ? name : /^[A-Za-z][A-Za-z\d]*$/.test(name) ? `${name}_` : `value${id}`;
}

/** Writes expressions, and notes what they need. */
export class Terms {
  /** The static parts that the program calls on, besides the reader. */
  readonly parts = new Set<'arithmetic' | 'words' | 'columns'>();
  /** Inner ones come before those that hold them. */
  readonly totals: Total[] = [];
  isWide = false;
  /** What to name when a number is too large. */
  subject = '';
  readonly #format: Format;

  constructor(format: Format) {
    this.#format = format;
  }

  rows(scope: number): string {
    return `${rowName(this.#format.scopes[scope].parent)}.rows${scope}`;
  }

  cell(id: number, row = rowName(this.#format.variables[id].scope)): string {
    return `${row}.${memberName(this.#format.variables[id])}`;
  }

  number(value: Int): string {
    if (!this.#fits(exactly(value))) this.#refuse();
    if (abs(value) < 2 ** 31) return String(value);
    if (bitLength(value) < 63) return `${value}LL`;
    const unit = power(10, 18);
    return `(Int(${divide(value, unit)}LL) * ${unit}LL + ${modulo(value, unit)}LL)`;
  }

  /** A number that must be exact. */
  exact(expr: Expr): string {
    if (this.#isLoose(expr)) this.#refuse();
    return this.#write(expr).replace(/^\((.*)\)$/, (whole, inside) => (isBare(expr) ? inside : whole));
  }

  /** The tests that all the terms have values. */
  presence(exprs: readonly Expr[]): string[] {
    const tests = exprs.flatMap(termsOf).flatMap((term) => {
      if (term.kind === 'total') {
        const hasValue = term.operator === 'sum' ? [] : [`${this.#total(term)}.hasRows`];
        return [...this.taken(this.#format.scopes[term.scope].when), ...hasValue];
      }
      if (!('variable' in term)) return [];
      const { scope, when } = this.#format.variables[term.variable];
      return term.kind === 'previous'
        ? [`i${scope} > 0`, ...this.taken(when, this.#previousRow(scope))]
        : this.taken(when);
    });
    return [...new Set(tests)];
  }

  /** The test that a `one of:` took one of these lines. */
  taken(when: Branches | undefined, row?: string): string[] {
    if (!when) return [];
    const tests = when.indices.map((index) => `${this.cell(when.choice, row)} == ${index}`);
    return [tests.length > 1 ? `(${tests.join(' || ')})` : tests[0]];
  }

  pattern(pattern: Pattern, longest: Int): string {
    if (pattern.kind === 'letter') return `letters(${stringLiteral(pattern.letters)})`;
    if (pattern.kind !== 'repeat') {
      const parts = pattern.parts.map((part) => this.pattern(part, longest));
      return `${pattern.kind === 'either' ? 'either' : 'inTurn'}({${parts.join(', ')}})`;
    }
    const { part, fewest, most } = pattern;
    const counts = [fewest, most ?? constant(add(longest, 1))].map((count) => this.exact(count)).join(', ');
    if (part.kind === 'letter') return `letters(${stringLiteral(part.letters)}, ${counts})`;
    return `repeated(${this.pattern(part, longest)}, ${counts})`;
  }

  #previousRow(scope: number): string {
    return `${this.rows(scope)}[i${scope} - 1]`;
  }

  #total(total: Total): string {
    const indexOf = (): number => this.totals.findIndex((each) => keyOf(each) === keyOf(total));
    if (indexOf() < 0) {
      this.exact(total.operand);
      this.totals.push(total);
    }
    const rows = pathTo(this.#format, total.scope)
      .slice(1, -1)
      .flatMap((scope) => [rowName(scope), `i${scope}`]);
    return `total${indexOf()}(${['input', ...rows].join(', ')})`;
  }

  #write(expr: Expr): string {
    switch (expr.kind) {
      case 'number':
        return this.number(expr.value);
      case 'text':
        return `string(${stringLiteral(expr.text)})`;
      case 'value':
        return this.cell(expr.variable);
      case 'previous':
        return this.cell(expr.variable, this.#previousRow(this.#format.variables[expr.variable].scope));
      case 'length':
        return `Int(${this.cell(expr.variable)}.size())`;
      case 'letters':
        this.parts.add('words');
        return `countLetters(${this.cell(expr.variable)}, ${stringLiteral(expr.letters)})`;
      case 'position':
        return `(${this.#write(this.#format.scopes[expr.scope].first)} + i${expr.scope})`;
      case 'total':
        return `${this.#total(expr)}.value`;
      case 'abs':
      case 'prime':
        this.parts.add('arithmetic');
        // The test squares its number.
        this.isWide ||= expr.kind === 'prime' && this.#rangeOf(expr.operand).most >= 2 ** 31;
        return `${expr.kind === 'abs' ? 'absolute' : 'isPrime'}(${this.exact(expr.operand)})`;
      case 'binary':
        return this.#writeBinary(expr);
    }
  }

  #writeBinary(expr: Binary): string {
    const { operator } = expr;
    const [left, right] = [this.#write(expr.left), this.#write(expr.right)];
    const called = operator === '*' && this.#isLoose(expr) ? 'product' : FUNCTIONS[operator];
    if (called) this.parts.add('arithmetic');
    if (called) return `${called}(${left}, ${right})`;
    const written = `${left} ${SIGNS[operator] ?? operator} ${right}`;
    // What has no value is neither less than, nor equal to, anything.
    const flaws = isComparison(operator) ? [expr.left, expr.right].flatMap((side) => this.#flawsOf(side)) : [];
    if (operator === '!=') return `(${[...flaws, written].join(' || ')})`;
    return `(${[...flaws.map((flaw) => `!(${flaw})`), written].join(' && ')})`;
  }

  /** The tests for a division by zero or a negative exponent, inner ones first. */
  #flawsOf(expr: Expr): string[] {
    if (expr.kind !== 'binary') return expr.kind === 'abs' ? this.#flawsOf(expr.operand) : [];
    const inner = [expr.left, expr.right].flatMap((side) => this.#flawsOf(side));
    const { least, most } = this.#rangeOf(expr.right);
    if (expr.operator === '^' && least < 0) return [...inner, `${this.#write(expr.right)} < 0`];
    const mayBeZero = (expr.operator === '/' || expr.operator === '%') && least <= 0 && most >= 0;
    return mayBeZero ? [...inner, `${this.#write(expr.right)} == 0`] : inner;
  }

  #rangeOf(expr: Expr): Interval {
    return rangeOf(expr, writtenKnowledge(this.#format));
  }

  #fits({ least, most }: Interval): boolean {
    const size = max(abs(least), abs(most));
    const bits = isFiniteInt(size) ? bitLength(size) : Infinity;
    this.isWide ||= bits > NARROW_BITS;
    return bits <= WIDE_BITS;
  }

  /** Whether a value may be a product that has stopped growing, which only a comparison with an exact one can bear. */
  #isLoose(expr: Expr): boolean {
    if (expr.kind === 'text' || (expr.kind === 'binary' && expr.comparesWords)) return false;
    const fits = this.#fits(this.#rangeOf(expr));
    if (expr.kind !== 'binary') return fits ? false : this.#refuse();
    const { operator } = expr;
    const [left, right] = [this.#isLoose(expr.left), this.#isLoose(expr.right)];
    if (operator === '*' || (operator === '^' && !right)) return !fits || left || right;
    const bearsOne = ['+', '-', 'min', 'max'].includes(operator) || isComparison(operator);
    if (bearsOne ? left && right : left || right) this.#refuse();
    return fits ? false : left || right || this.#refuse();
  }

  #refuse(): never {
    throw new UsageError(
      `${this.subject} needs numbers of more than ${WIDE_BITS} bits, which the exported validator cannot hold; make a long number a word, as in: x is [1-9][0-9]{0,99}`,
    );
  }
}

function isBare(expr: Expr): boolean {
  return expr.kind === 'position' || (expr.kind === 'binary' && !(expr.operator in FUNCTIONS));
}
