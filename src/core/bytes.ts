import { readSync } from 'node:fs';

/**
 * Bytes that can be read from the start any number of times, in bounded memory. A chunk is only valid until the
 * next one is taken from the same iterator. An array of buffers is a ByteSource.
 */
export interface ByteSource extends Iterable<Uint8Array> {
  /** The file that they are made from. Asking whether they are that file's own bytes reads all of it. */
  readonly file?: { readonly path: string; hasSameBytes(): boolean };
}

const CHUNK_BYTES = 256 * 1024;
/** Most outputs are this small, and reading them costs less than setting up a stream. */
const READ_AT_ONCE_BYTES = 4096;

export function textBytes(text: string): ByteSource {
  return [Buffer.from(text)];
}

/** The first `sizeBytes` of an open file. Reads by position, so the file's own offset does not matter. */
export function descriptorBytes(descriptor: number, sizeBytes: number): ByteSource {
  if (sizeBytes === 0) return [];
  if (sizeBytes > READ_AT_ONCE_BYTES) return { [Symbol.iterator]: () => readChunks(descriptor, sizeBytes) };
  const buffer = Buffer.allocUnsafe(sizeBytes);
  const length = readSync(descriptor, buffer, 0, sizeBytes, 0);
  return [length === sizeBytes ? buffer : buffer.subarray(0, length)];
}

function* readChunks(descriptor: number, sizeBytes: number): Iterator<Uint8Array> {
  const buffer = Buffer.allocUnsafe(Math.min(sizeBytes, CHUNK_BYTES));
  for (let position = 0; position < sizeBytes; ) {
    const length = readSync(descriptor, buffer, 0, Math.min(buffer.length, sizeBytes - position), position);
    if (length === 0) return;
    position += length;
    yield buffer.subarray(0, length);
  }
}

/** For a stream, which keeps the chunks that a source goes on to reuse. */
export function* copiedChunks(source: ByteSource): Generator<Buffer> {
  for (const chunk of source) yield Buffer.from(chunk);
}

export function sizeBytesOf(source: ByteSource): number {
  let sizeBytes = 0;
  for (const chunk of source) sizeBytes += chunk.length;
  return sizeBytes;
}

/** A copy of the first `maxBytes` of a source. */
export function readBytes(source: ByteSource, maxBytes: number = Number.POSITIVE_INFINITY): Buffer {
  const copies: Buffer[] = [];
  let remainingBytes = maxBytes;
  for (const chunk of source) {
    copies.push(Buffer.from(chunk.subarray(0, remainingBytes)));
    remainingBytes -= chunk.length;
    if (remainingBytes <= 0) break;
  }
  return copies.length === 1 ? copies[0] : Buffer.concat(copies);
}

export function readText(source: ByteSource, maxBytes?: number): string {
  return readBytes(source, maxBytes).toString();
}
