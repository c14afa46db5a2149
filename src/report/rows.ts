// Foreign text as rows that fit beside a label.

import type { Preview } from '../core/preview.ts';
import { printable } from './printable.ts';
import type { Style } from './style.ts';
import { wrapped } from './wrap.ts';

export const LABEL_COLUMNS = 10;
const CONTINUED = '... ';

export const roomOf = ({ widthColumns }: Style): number => Math.max(20, widthColumns - LABEL_COLUMNS - 2);

export function clipped(line: string, style: Style): string {
  const room = roomOf(style);
  return line.length > room ? `${line.slice(0, room - 3)}...` : line;
}

/** Foreign text, broken into rows. Each is escaped, since any word may now start one. */
export function sentenceRows(text: string, columns: number): string[] {
  return wrapped(printable(text), columns).map(printable);
}

/** Every program on Windows ends its lines with CRLF, which is never what is wrong with them. */
export const linesOf = ({ text }: Preview): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

/** All of each line. The rows that continue one are marked, since a line end matters in a test. */
export function rowsOf(lines: readonly string[], style: Style): string[] {
  const room = roomOf(style);
  return lines.flatMap((line) => {
    const [first, ...rest] = sentenceRows(line, printable(line).length > room ? room - CONTINUED.length : room);
    return [first, ...rest.map((row) => style.paint.dim(CONTINUED) + row)];
  });
}
