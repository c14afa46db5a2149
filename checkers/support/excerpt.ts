import type { ByteSource } from '../../src/core/bytes.ts';
import type { Excerpt } from '../../src/core/checker.ts';
import { END } from './ascii.ts';
import { Cursor, LOOK_BACK_BYTES } from './cursor.ts';

// Together they leave a reporter 20 of 80 columns for a label and ellipses.
const BEFORE_COLUMNS = 24;
const AFTER_COLUMNS = 36;
/** Always more text than fits the columns, so a character that this cuts in two is never shown. */
const CONTEXT_BYTES = 128;

interface Location {
  readonly excerpt: Excerpt;
  /** In bytes, counted from 1. */
  readonly column: number;
}

/** Describes the place at `offset` in a source, given a cursor that has reached or passed it. */
export function locate(source: ByteSource, cursor: Cursor, offset: number): Location {
  // Only a very long run of blanks takes a cursor so far on that the source must be read again.
  const near = cursor.offset - offset < LOOK_BACK_BYTES / 2 ? cursor : new Cursor(source);
  try {
    while (near.offset < offset && near.fill(1)) near.index = near.end;
    near.index -= near.offset - offset;
    near.fill(CONTEXT_BYTES);
    near.index -= bytesIntoCharacter(near);
    const { line, bytesIntoLine } = near.lines();
    return { excerpt: excerptAt(near, line, bytesIntoLine), column: bytesIntoLine + 1 };
  } finally {
    near.close();
  }
}

/** How many bytes of a UTF-8 character lie before the cursor. */
function bytesIntoCharacter(cursor: Cursor): number {
  if (cursor.peek() === END) return 0;
  for (let back = 0; back <= Math.min(3, cursor.index); back++) {
    const byte = cursor.window[cursor.index - back];
    if (byte < 0x80) break;
    if (byte >= 0xc0) return back;
  }
  return 0;
}

function excerptAt(cursor: Cursor, line: number, bytesIntoLine: number): Excerpt {
  cursor.fill(CONTEXT_BYTES);
  const { window, index, end } = cursor;
  const head = [...window.toString('utf8', index - Math.min(bytesIntoLine, CONTEXT_BYTES), index)];
  const following = window.toString('utf8', index, Math.min(end, index + CONTEXT_BYTES));
  const tail = [...following.slice(0, following.indexOf('\n') + 1 || undefined)];
  const before = fitColumns(head.toReversed(), BEFORE_COLUMNS).reverse();
  const after = fitColumns(tail, AFTER_COLUMNS);
  return {
    line,
    before: before.join(''),
    after: after.join(''),
    clippedBefore: before.length < head.length,
    clippedAfter: after.length < tail.length,
  };
}

function fitColumns(characters: string[], maxColumns: number): string[] {
  let columns = 0;
  return characters.filter((character) => {
    columns += widestForm(character);
    return columns <= maxColumns;
  });
}

/** The most columns that a character can take, once a reporter has escaped the invisible ones. */
function widestForm(character: string): number {
  if (character >= ' ' && character <= '~') return 1;
  if ('\t\n\r'.includes(character)) return 2;
  return /[\p{C}\p{Z}]/u.test(character) ? 6 : 2;
}
