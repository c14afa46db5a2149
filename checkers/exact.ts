import type { Checker } from '../src/core/checker.ts';
import { CR, LF } from './support/ascii.ts';
import { checkerWithRule, type Mismatch, mismatchAt } from './support/compare.ts';
import type { Cursor } from './support/cursor.ts';

/** Every byte counts, except that CRLF equals LF. */
export const exact: Checker = checkerWithRule('exact', (expected: Cursor, actual: Cursor): Mismatch | undefined =>
  skipExtraReturn(actual, expected) || skipExtraReturn(expected, actual) ? undefined : mismatchAt(expected, actual),
);

function skipExtraReturn(cursor: Cursor, other: Cursor): boolean {
  // After a CR that both share, the other's LF already ends a CRLF, and this CR is one too many.
  const isExtra = cursor.peek() === CR && cursor.peek(1) === LF && other.peek() === LF && other.previous() !== CR;
  if (isExtra) cursor.index++;
  return isExtra;
}
