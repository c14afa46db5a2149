import type { Progress, Slot } from './sketch.ts';

const INTEGER = /^(0|-?[1-9]\d*)$/;
const DECIMAL = /^-?(0|[1-9]\d*)\.(\d+)$/;
const MAX_VOCABULARY = 6;
const MAX_LISTED_LETTERS = 6;
/** Past this many digits, a statement means a string of them. */
const MAX_DIGITS = 40;
const LETTER_RANGES = [
  ['a-z', /[a-z]/],
  ['A-Z', /[A-Z]/],
  ['0-9', /\d/],
] as const;

interface SpelledNumber {
  readonly word: string;
  /** Rounded, where the word has more digits than a double. */
  readonly value: number;
}

/** What the samples have shown of one slot. */
export class Seen {
  #count = 0;
  #type: 'integer' | 'real' | 'word' = 'integer';
  #least: SpelledNumber | undefined;
  #most: SpelledNumber | undefined;
  readonly #decimals = new Set<number>();
  readonly #lengths = { least: Number.POSITIVE_INFINITY, most: 0 };
  readonly #letters = new Set<string>();
  readonly #vocabulary = new Set<string>();
  /** The scalars that have given its length every time. */
  #lengthSlots: Slot[] | undefined;

  get isWord(): boolean {
    return this.#type === 'word';
  }

  add(word: string, { latest }: Progress): void {
    this.#count++;
    const decimals = INTEGER.test(word) ? 0 : DECIMAL.exec(word)?.[2].length;
    if (word.length > MAX_DIGITS || decimals === undefined) this.#type = 'word';
    else if (decimals && this.#type === 'integer') this.#type = 'real';
    if (!this.isWord) {
      this.#decimals.add(decimals ?? 0);
      const number = { word, value: Number(word) };
      if (!this.#least || isBelow(number, this.#least)) this.#least = number;
      if (!this.#most || isBelow(this.#most, number)) this.#most = number;
    }
    this.#lengths.least = Math.min(this.#lengths.least, word.length);
    this.#lengths.most = Math.max(this.#lengths.most, word.length);
    for (const letter of word) this.#letters.add(letter);
    if (this.#vocabulary.size <= MAX_VOCABULARY) this.#vocabulary.add(word);
    if (this.#lengthSlots?.length === 0) return;
    this.#lengthSlots = (this.#lengthSlots ?? [...latest.keys()]).filter(
      (slot) => slot.role === 'scalar' && latest.get(slot) === String(word.length),
    );
  }

  /** The rules that all its words keep. */
  rules(name: string, nameOf: (slot: Slot) => string): string[] {
    if (this.isWord) return [`${name} is ${this.#pattern(nameOf)}`];
    const bounds = `${this.#least?.word ?? 0} <= ${name} <= ${this.#most?.word ?? 0}`;
    if (this.#type === 'integer') return [bounds];
    return [
      `${name} is real with ${this.#decimals.size > 1 ? 'up to ' : ''}${Math.max(...this.#decimals)} decimals`,
      bounds,
    ];
  }

  #pattern(nameOf: (slot: Slot) => string): string {
    const words = [...this.#vocabulary].sort();
    const isVocabulary =
      words.length <= MAX_VOCABULARY &&
      this.#count > 2 * words.length &&
      words.every((word) => /^[a-z]{2,}$/i.test(word));
    const [lengthSlot] = this.#lengthSlots?.slice(-1) ?? [];
    if (isVocabulary && !lengthSlot) return words.map((word) => `"${word}"`).join('|');
    let letters = [...this.#letters].sort();
    let ranges = '';
    for (const [range, pattern] of LETTER_RANGES) {
      if (letters.filter((letter) => pattern.test(letter)).length <= MAX_LISTED_LETTERS) continue;
      letters = letters.filter((letter) => !pattern.test(letter));
      ranges += range;
    }
    const { least, most } = this.#lengths;
    const length = lengthSlot ? nameOf(lengthSlot) : [...new Set([least, most])].join(',');
    return `[${ranges}${letters.join('').replace(/[-\\\]^[]/g, '\\$&')}]{${length}}`;
  }
}

function isBelow(left: SpelledNumber, right: SpelledNumber): boolean {
  if (left.value !== right.value || left.word === right.word) return left.value < right.value;
  return INTEGER.test(left.word) && INTEGER.test(right.word) && BigInt(left.word) < BigInt(right.word);
}
