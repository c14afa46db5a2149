// LemonLime's own ways to compare outputs, by their `comparisonMode`, and the other codes of its .cdf.

import { CR, END, endsToken, isBlank, isWhitespace, LF } from '../../../checkers/support/ascii.ts';
import { checkerWithRule, mismatchAt } from '../../../checkers/support/compare.ts';
import type { Cursor } from '../../../checkers/support/cursor.ts';
import { tokenChecker } from '../../../checkers/support/token-rule.ts';
import type { Checker } from '../../core/checker.ts';

export const COMPARISON = { lines: 0, words: 1, diff: 2, reals: 3, lemon: 4, testlib: 5 } as const;
export const TASK_TYPE = { ordinary: 0, answersOnly: 1, interaction: 2, communication: 3, programs: 4 } as const;
export const DIFF_ARGUMENTS = '--ignore-space-change --text --brief';
/** An input file named `2` and then this stands for a dependency on the second subtask. */
export const DEPENDENCY_MARK = '_lemon_SUbtaskDEPENDENCE_fLAg';

/** Whether there was such a byte. */
function skip(cursor: Cursor, byte: number): boolean {
  const isThere = cursor.peek() === byte;
  if (isThere) cursor.index++;
  return isThere;
}

/** Every byte of a line counts. The output may end with one line end more than the answer. */
export const lemonLines: Checker = checkerWithRule('lemon-lines', (expected, actual) => {
  const mismatch = mismatchAt(expected, actual);
  const hasLineEnd = [CR, LF].filter((byte) => skip(actual, byte)).length > 0;
  return hasLineEnd && (skip(expected, LF) || (expected.peek() === END && actual.peek() === END))
    ? undefined
    : mismatch;
});

function skipCountingLines(cursor: Cursor): number {
  let lineCount = 0;
  for (; isWhitespace(cursor.peek()); cursor.index++) {
    if (cursor.peek() === LF || (cursor.peek() === CR && cursor.peek(1) !== LF)) lineCount++;
  }
  return lineCount;
}

/** The same tokens on the same lines. */
export const lemonWords: Checker = checkerWithRule('lemon-words', (expected, actual) => {
  const mismatch = mismatchAt(expected, actual);
  const ends = [expected, actual].map((cursor) => endsToken(cursor.peek()));
  if (!(endsToken(expected.previous()) ? ends.includes(true) : !ends.includes(false))) return mismatch;
  const isOnSameLine = skipCountingLines(expected) === skipCountingLines(actual);
  const endedCount = [expected, actual].filter((cursor) => cursor.peek() === END).length;
  return endedCount === 2 || (endedCount === 0 && isOnSameLine) ? undefined : mismatch;
});

/** `diff` with DIFF_ARGUMENTS: blanks at a line's end do not count, and any run of blanks equals any other. */
export const lemonDiff: Checker = checkerWithRule('lemon-diff', (expected, actual) => {
  const mismatch = mismatchAt(expected, actual);
  const before = expected.previous();
  const cursors = [expected, actual];
  const hadBlanks = cursors.map((cursor) => isBlank(cursor.peek()));
  const lacksLine = (before === LF || before === END) && cursors.some((cursor) => cursor.peek() === END);
  for (const cursor of cursors) while (isBlank(cursor.peek())) cursor.index++;
  if (cursors.every((cursor) => cursor.peek() === LF || cursor.peek() === END)) {
    for (const cursor of cursors) skip(cursor, LF);
    return lacksLine ? mismatch : undefined;
  }
  return (isBlank(before) ? hadBlanks.includes(true) : !hadBlanks.includes(false)) ? undefined : mismatch;
});

export function lemonReals(digitCount: number): Checker {
  const error = Number(`1e-${digitCount}`);
  return tokenChecker({ tolerance: { absolute: error, relative: error } });
}
