// The first place where an output and its answer differ.

import type { Excerpt } from '../core/checker.ts';
import type { Preview } from '../core/preview.ts';
import { printable } from './printable.ts';
import { linesOf, rowsOf } from './rows.ts';
import type { Style } from './style.ts';

/** The text before a difference and the text from it on, with all that could hide the difference spelled out. */
export function excerptParts({ before, after: wholeAfter, clippedBefore }: Excerpt): { lead: string; rest: string } {
  // A line end is only worth showing where it is the difference.
  const after = wholeAfter.replace(/\r?\n$/, (end) => (end === wholeAfter ? '\n' : ''));
  const rest =
    after === '' ? '(end of file)' : printable(after).replace(/ +$/, (blanks) => '\\x20'.repeat(blanks.length));
  return { lead: (clippedBefore ? '...' : '') + printable(before), rest };
}

export function excerptLine(excerpt: Excerpt, paint: (text: string) => string): string {
  const { lead, rest } = excerptParts(excerpt);
  // Escaped again as a whole, since a CI command could straddle the two parts.
  const whole = printable(lead + rest);
  return whole.slice(0, lead.length) + paint(whole.slice(lead.length)) + (excerpt.clippedAfter ? '...' : '');
}

export async function markerLine(excerpt: Excerpt): Promise<string> {
  const { lead } = excerptParts(excerpt);
  // The library takes 20 ms to load, and most output is ASCII.
  const columns = /^[ -~]*$/.test(lead) ? lead.length : (await import('string-width')).default(lead);
  return `${' '.repeat(columns)}^ first difference, on line ${excerpt.line}`;
}

/** A whole file, with `marked` in the place of the line that differs, or after it if they hold only some of it. */
export function linesAround(file: Preview, excerpt: Excerpt, marked: readonly string[], style: Style): string[] {
  const lines = linesOf(file);
  const isClipped = excerpt.clippedBefore || excerpt.clippedAfter;
  const before = lines.slice(0, isClipped ? excerpt.line : excerpt.line - 1);
  return [...rowsOf(before, style), ...marked, ...rowsOf(lines.slice(excerpt.line), style)];
}
