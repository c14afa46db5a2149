import { closeSync, openSync, readSync } from 'node:fs';
import type { ByteSource } from '../core/bytes.ts';
import { unreadable } from '../core/errors.ts';
import { heldDescriptor } from './held-files.ts';

const CHUNK_BYTES = 256 * 1024;

/** Most tests are tiny. They are read here and copied out, which saves asking for each file's size. */
let firstChunk: Buffer | undefined;

/** A regular file, as it is on disk. It is open only during each read, so an abandoned iterator leaks nothing. */
export function fileBytes(path: string): ByteSource {
  return { [Symbol.iterator]: () => readChunks(path) };
}

function* readChunks(path: string): Iterator<Uint8Array> {
  firstChunk ??= Buffer.allocUnsafe(CHUNK_BYTES);
  let length = readAt(path, firstChunk, 0);
  const buffer = Buffer.allocUnsafe(length);
  firstChunk.copy(buffer, 0, 0, length);
  yield buffer;
  for (let position = length; length === CHUNK_BYTES; position += length) {
    length = readAt(path, buffer, position);
    yield buffer.subarray(0, length);
  }
}

function readAt(path: string, into: Buffer, position: number): number {
  let descriptor: number | undefined;
  try {
    const held = heldDescriptor(path);
    if (held !== undefined) return readSync(held, into, 0, into.length, position);
    descriptor = openSync(path, 'r');
    return readSync(descriptor, into, 0, into.length, position);
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
