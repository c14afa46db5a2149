import type { Difference, Excerpt } from '../../src/core/checker.ts';

const STEM_CHARACTERS = 10;
const REST_CHARACTERS = 12;

const WHITESPACE_NAMES: Readonly<Record<string, string>> = {
  ' ': 'a space',
  '\t': 'a tab',
  '\r': 'a carriage return',
  '\v': 'a vertical tab',
  '\f': 'a form feed',
};

/** The token that holds a difference, split there and shortened. */
interface Word {
  readonly stem: string;
  readonly rest: string;
}

/** One line, such as `line 2, column 5: expected "17", found "18"`. */
export function describeDifference({ expected, actual }: Difference, column: number): string {
  const place = `line ${actual.line}${column > 1 ? `, column ${column}` : ''}`;
  const [wanted, found] = [wordAt(expected), wordAt(actual)];
  const [wantedWord, foundWord] = [wanted.stem + wanted.rest, found.stem + found.rest];
  const hint = `${wantedWord}${foundWord}`.includes('\ufffd') ? ' (not UTF-8)' : '';
  const sameStart = wanted.stem.toLowerCase() === found.stem.toLowerCase();
  if (wanted.stem && sameStart && (wanted.rest || found.rest)) {
    return `${place}: expected "${wantedWord}", found "${foundWord}"${hint}`;
  }
  return `${place}: expected ${describeNext(expected, wanted)}, found ${describeNext(actual, found)}${hint}`;
}

function wordAt({ before, after }: Excerpt): Word {
  const stem = [...(before.split(/[ \t-\r]/).at(-1) ?? '')];
  const rest = [...after.split(/[ \t-\r]/)[0]];
  return {
    stem: (stem.length > STEM_CHARACTERS ? '…' : '') + stem.slice(-STEM_CHARACTERS).join(''),
    rest: rest.slice(0, REST_CHARACTERS).join('') + (rest.length > REST_CHARACTERS ? '…' : ''),
  };
}

function describeNext({ before, after }: Excerpt, word: Word): string {
  if (word.rest) return `"${word.rest}"`;
  if (after === '') return 'the end of the output';
  if (/^\r?\n/.test(after)) return before === '' ? 'an empty line' : 'the end of the line';
  return WHITESPACE_NAMES[after[0]];
}
