import { LF } from './ascii.ts';

/** So that a total of up to one for each word fits a byte, and four such bytes a small integer. */
const BATCH_BYTES = 4 * 60;

/** Follows the lines of a file whose bytes pass by in order. */
export class LineCounter {
  /** Counted from 1. */
  line = 1;
  /** How many bytes of that line have passed. */
  bytesIntoLine = 0;

  pass(bytes: Buffer): this {
    const last = bytes.lastIndexOf(LF);
    this.bytesIntoLine = last < 0 ? this.bytesIntoLine + bytes.length : bytes.length - last - 1;
    if (last >= 0) this.line += countLineFeeds(bytes);
    return this;
  }

  copy(): LineCounter {
    return Object.assign(new LineCounter(), this);
  }
}

// Four bytes at a time: a call to indexOf for each short line would cost far more than comparing the files.
function countLineFeeds(bytes: Buffer): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let count = 0;
  let index = 0;
  while (index + BATCH_BYTES <= bytes.length) {
    let totals = 0;
    for (const end = index + BATCH_BYTES; index < end; index += 12) {
      totals += lineFeedFlags(words, index) + lineFeedFlags(words, index + 4) + lineFeedFlags(words, index + 8);
    }
    // The multiplication adds the four bytes up in the top one.
    count += Math.imul(totals, 0x01010101) >>> 24;
  }
  for (; index < bytes.length; index++) if (bytes[index] === LF) count++;
  return count;
}

/** A word with a 1 in place of each line feed, and a 0 in place of each other byte. */
function lineFeedFlags(words: DataView, index: number): number {
  const word = words.getInt32(index, true) ^ 0x0a0a0a0a;
  return (~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101;
}
