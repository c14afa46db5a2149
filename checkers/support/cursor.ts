import type { ByteSource } from '../../src/core/bytes.ts';
import { END } from './ascii.ts';
import { LineCounter } from './line-counter.ts';

/** How far a cursor can always look back. */
export const LOOK_BACK_BYTES = 4096;
const PIECE_BYTES = 64 * 1024;
/** Below this, a loop is quicker than a call to the native comparison. */
const MIN_BLOCK_BYTES = 128;
const NO_BYTES = Buffer.alloc(0);

/** A position in a source, seen through a small sliding window that hides where the chunks end. */
export class Cursor {
  /** `window[index]` is the current byte, and `window[end]` the first that has not been read yet. */
  window: Buffer = NO_BYTES;
  index = 0;
  end = 0;
  #windowOffset = 0;
  #unread: Uint8Array = NO_BYTES;
  // Counting as the window slides means that a wrong answer needs no second pass to find its line.
  readonly #linesBeforeWindow: LineCounter = new LineCounter();
  readonly #chunks: Iterator<Uint8Array>;

  constructor(source: ByteSource) {
    this.#chunks = source[Symbol.iterator]();
  }

  /** The position, counted from the start of the source. */
  get offset(): number {
    return this.#windowOffset + this.index;
  }

  peek(ahead: number = 0): number {
    return this.index + ahead < this.end || this.fill(ahead + 1) ? this.window[this.index + ahead] : END;
  }

  previous(): number {
    return this.index > 0 ? this.window[this.index - 1] : END;
  }

  /** Brings the next `count` bytes into the window. False if the source ends before that. */
  fill(count: number): boolean {
    while (this.end - this.index < count) {
      if (this.#unread.length > 0) {
        this.#takePiece();
        continue;
      }
      const next = this.#chunks.next();
      if (next.done) return false;
      this.#unread = next.value;
    }
    return true;
  }

  lines(): LineCounter {
    return this.#linesBeforeWindow.copy().pass(this.window.subarray(0, this.index));
  }

  close(): void {
    this.#chunks.return?.();
  }

  #takePiece(): void {
    const whole = this.#unread.length <= PIECE_BYTES;
    const piece = whole ? this.#unread : this.#unread.subarray(0, PIECE_BYTES);
    this.#unread = whole ? NO_BYTES : this.#unread.subarray(PIECE_BYTES);
    if (this.end + piece.length > this.window.length) this.#makeRoom(piece.length);
    this.window.set(piece, this.end);
    this.end += piece.length;
  }

  #makeRoom(roomBytes: number): void {
    const dropped = Math.max(0, this.index - LOOK_BACK_BYTES);
    const neededBytes = this.end - dropped + roomBytes;
    const window = neededBytes > this.window.length ? Buffer.allocUnsafe(2 * neededBytes) : this.window;
    if (dropped > 0) this.#linesBeforeWindow.pass(this.window.subarray(0, dropped));
    if (this.end > 0) this.window.copy(window, 0, dropped, this.end);
    this.window = window;
    this.#windowOffset += dropped;
    this.index -= dropped;
    this.end -= dropped;
  }
}

/** Moves both cursors to the first bytes that differ. False if there are none, because both sources have ended. */
export function seekDifference(left: Cursor, right: Cursor): boolean {
  for (;;) {
    const byte = left.peek();
    if (byte !== right.peek()) return true;
    if (byte === END) return false;
    const available = Math.min(left.end - left.index, right.end - right.index);
    if (skipEqualBytes(left, right, Math.min(available, MIN_BLOCK_BYTES)) === MIN_BLOCK_BYTES) {
      skipEqualBlocks(left, right, available - MIN_BLOCK_BYTES);
    }
  }
}

function skipEqualBytes(left: Cursor, right: Cursor, maxBytes: number): number {
  const { window: leftWindow, index: leftIndex } = left;
  const { window: rightWindow, index: rightIndex } = right;
  let count = 0;
  while (count < maxBytes && leftWindow[leftIndex + count] === rightWindow[rightIndex + count]) count++;
  left.index += count;
  right.index += count;
  return count;
}

// Blocks grow while they match and shrink when they do not, so the cost follows the distance to the difference.
function skipEqualBlocks(left: Cursor, right: Cursor, maxBytes: number): void {
  for (let size = Math.min(maxBytes, 2 * MIN_BLOCK_BYTES), remaining = maxBytes; size >= MIN_BLOCK_BYTES; ) {
    if (left.window.compare(right.window, right.index, right.index + size, left.index, left.index + size) !== 0) {
      size >>= 2;
      continue;
    }
    left.index += size;
    right.index += size;
    remaining -= size;
    size = Math.min(remaining, 4 * size);
  }
}
