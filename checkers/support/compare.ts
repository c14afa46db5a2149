import type { Checker, CheckerFiles, CheckResult } from '../../src/core/checker.ts';
import { identified } from '../../src/core/checker.ts';
import { Cursor, seekDifference } from './cursor.ts';
import { locate } from './excerpt.ts';
import { describeDifference } from './message.ts';

/** The offsets, in the answer and in the output, of a difference that counts. */
export interface Mismatch {
  readonly expectedOffset: number;
  readonly actualOffset: number;
}

/** Called with the cursors on bytes that differ. It moves them past a harmless difference, or returns the mismatch. */
export type DifferenceRule = (expected: Cursor, actual: Cursor) => Mismatch | undefined;

export function mismatchAt(expected: Cursor, actual: Cursor): Mismatch {
  return { expectedOffset: expected.offset, actualOffset: actual.offset };
}

/** Equal bytes are right under every rule, so they are skipped in blocks and the rule only sees the differences. */
export function checkerWithRule(identity: unknown, rule: DifferenceRule): Checker {
  return identified(identity, ({ answer, output }: CheckerFiles): CheckResult => {
    const expected = new Cursor(answer);
    const actual = new Cursor(output);
    try {
      while (seekDifference(expected, actual)) {
        const mismatch = rule(expected, actual);
        if (!mismatch) continue;
        const wanted = locate(answer, expected, mismatch.expectedOffset);
        const found = locate(output, actual, mismatch.actualOffset);
        const difference = { expected: wanted.excerpt, actual: found.excerpt };
        return { verdict: 'WA', message: describeDifference(difference, found.column), difference };
      }
      return { verdict: 'AC' };
    } finally {
      expected.close();
      actual.close();
    }
  });
}
