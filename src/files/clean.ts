import { type ByteSource, readBytes, readText } from '../core/bytes.ts';
import { fileBytes } from './file-bytes.ts';

const LF = 0x0a;
const CR = 0x0d;
const MARKS: readonly { mark: number[]; encoding?: string }[] = [
  { mark: [0xef, 0xbb, 0xbf] },
  { mark: [0xff, 0xfe], encoding: 'utf-16le' },
  { mark: [0xfe, 0xff], encoding: 'utf-16be' },
];
const NO_BYTES = new Uint8Array(0);
const MAX_FEEDS_AT_ONCE = 64 * 1024;

/** The same text in UTF-8 if a byte order mark says what it is, and without that mark. Any other bytes stay as they are. */
export function decodedBytes(source: ByteSource): ByteSource {
  return { [Symbol.iterator]: () => decodedChunks(source) };
}

export function decodeText(bytes: Uint8Array): string {
  return readText(decodedBytes([bytes]));
}

/** The same, with LF line ends. */
export function cleanBytes(source: ByteSource): ByteSource {
  return { [Symbol.iterator]: () => cleanChunks(source) };
}

function markOf(start: Uint8Array): (typeof MARKS)[number] | undefined {
  return MARKS.find(({ mark }) => mark.every((byte, index) => start[index] === byte));
}

function* decodedChunks(source: ByteSource): Generator<Uint8Array> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  // The bytes so far, while they are too few to show a mark.
  let head: Uint8Array | undefined = NO_BYTES;
  const withoutMark = (start: Uint8Array): Uint8Array => {
    const found = markOf(start);
    decoder = found?.encoding ? new TextDecoder(found.encoding, { ignoreBOM: true }) : undefined;
    return found ? start.subarray(found.mark.length) : start;
  };
  for (let chunk of source) {
    if (head) {
      if (head.length > 0) chunk = Buffer.concat([head, chunk]);
      head = chunk.length < MARKS[0].mark.length ? Uint8Array.from(chunk) : undefined;
      if (head) continue;
      chunk = withoutMark(chunk);
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  const rest = head && withoutMark(head);
  if (decoder) yield Buffer.from(decoder.decode(rest));
  else if (rest) yield rest;
}

function* cleanChunks(source: ByteSource): Iterator<Uint8Array> {
  const lineEnds = new LineEnds();
  for (const chunk of decodedChunks(source)) {
    if (lineEnds.areClean(chunk)) yield chunk;
    else yield* lineEnds.convert(chunk);
  }
  yield* lineEnds.flush();
}

/** An LF swallows all the CRs before it, since a CRLF that was converted twice has two. Any other CR ends a line. */
class LineEnds {
  #pendingReturns = 0;

  areClean(chunk: Uint8Array): boolean {
    // Buffer's search is memchr, and many times quicker than a plain Uint8Array's.
    return this.#pendingReturns === 0 && Buffer.prototype.indexOf.call(chunk, CR) < 0;
  }

  *convert(chunk: Uint8Array): Iterable<Uint8Array> {
    let start = 0;
    while (start < chunk.length && chunk[start] === CR) start++;
    this.#pendingReturns += start;
    if (start === chunk.length) return;
    if (chunk[start] === LF) this.#pendingReturns = 0;
    yield* this.flush();
    yield this.#convertFrom(chunk, start);
  }

  *flush(): Iterable<Uint8Array> {
    while (this.#pendingReturns > 0) {
      const count = Math.min(this.#pendingReturns, MAX_FEEDS_AT_ONCE);
      this.#pendingReturns -= count;
      yield Buffer.alloc(count, LF);
    }
  }

  #convertFrom(chunk: Uint8Array, start: number): Uint8Array {
    const converted = Buffer.allocUnsafe(chunk.length);
    let length = 0;
    let returns = 0;
    for (let index = start; index < chunk.length; index++) {
      const byte = chunk[index];
      if (byte === CR) {
        returns++;
        continue;
      }
      if (byte === LF) returns = 0;
      for (; returns > 0; returns--) converted[length++] = LF;
      converted[length++] = byte;
    }
    this.#pendingReturns = returns;
    return converted.subarray(0, length);
  }
}

/** A text file, cleaned. */
export function cleanFile(path: string): ByteSource {
  const bytes = fileBytes(path);
  return { ...cleanBytes(bytes), file: { path, hasSameBytes: () => isClean(bytes) } };
}

function isClean(source: ByteSource): boolean {
  if (markOf(readBytes(source, MARKS[0].mark.length))) return false;
  const lineEnds = new LineEnds();
  for (const chunk of source) if (!lineEnds.areClean(chunk)) return false;
  return true;
}

/** Like `cleanBytes`, but a CR that ends no line stays, so that an output which has it too can still be recognised. */
export function withLoneReturns(source: ByteSource): Buffer {
  const bytes = readBytes(decodedBytes(source));
  if (!bytes.includes(CR)) return bytes;
  return Buffer.from(
    bytes.toString('latin1').replace(/\r+\n?/g, (run) => (run.endsWith('\n') ? '\n' : run)),
    'latin1',
  );
}
