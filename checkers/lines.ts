import type { Checker } from '../src/core/checker.ts';
import { END, isBlank, LF } from './support/ascii.ts';
import { checkerWithRule, type Mismatch, mismatchAt } from './support/compare.ts';
import type { Cursor } from './support/cursor.ts';

/** Luogu's rule: blanks at the end of a line and empty lines at the end of the file do not count. */
export const lines: Checker = checkerWithRule('lines', (expected: Cursor, actual: Cursor): Mismatch | undefined => {
  const expectedOffset = expected.offset;
  const actualOffset = actual.offset;
  const wanted = skipBlanks(expected);
  const found = skipBlanks(actual);
  if (wanted === LF && found === LF) return undefined;
  if (!endsLine(wanted) && !endsLine(found)) return { expectedOffset, actualOffset };
  if (!endsLine(wanted)) return { expectedOffset: expected.offset, actualOffset };
  if (!endsLine(found)) return { expectedOffset, actualOffset: actual.offset };
  return skipEmptyLines(expected) === skipEmptyLines(actual) ? undefined : mismatchAt(expected, actual);
});

function endsLine(byte: number): boolean {
  return byte === LF || byte === END;
}

/** Returns the byte that it stops on, as does `skipEmptyLines`. */
function skipBlanks(cursor: Cursor): number {
  for (; ; cursor.index++) {
    const byte = cursor.peek();
    if (!isBlank(byte)) return byte;
  }
}

function skipEmptyLines(cursor: Cursor): number {
  while (skipBlanks(cursor) === LF) cursor.index++;
  return cursor.peek();
}
