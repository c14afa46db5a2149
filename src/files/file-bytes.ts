import { closeSync, openSync, readSync } from 'node:fs';
import type { ByteSource } from '../core/bytes.ts';
import { errorCode, unreadable } from '../core/errors.ts';
import { heldFile, heldUnderOtherName } from './held-files.ts';
import type { LockedFile } from './locked-file.ts';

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
  let file: number | LockedFile | undefined;
  try {
    file = heldFile(path) ?? open(path);
    return typeof file === 'number' ? readSync(file, into, 0, into.length, position) : file.read(into, position);
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (typeof file === 'number') closeSync(file);
  }
}

function open(path: string): number | LockedFile {
  try {
    return openSync(path, 'r');
  } catch (error) {
    const held = errorCode(error) === 'EBUSY' && heldUnderOtherName(path);
    if (!held) throw error;
    return held;
  }
}
