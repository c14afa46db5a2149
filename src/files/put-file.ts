import { randomUUID } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type ByteSource, readBytes } from '../core/bytes.ts';
import { renamePatiently } from './patiently.ts';
import { removePath } from './remove.ts';

/** How the name of a half-written file starts. Only a killed run leaves one. */
export const PARTIAL_PREFIX = '.tilejudge-partial-';
/** A kill cannot split a write of one page. */
const ONE_WRITE_BYTES = 4096;

/** A new name for a file that is to become `path` once it is whole. */
export function partialPathFor(path: string): string {
  return join(dirname(path), PARTIAL_PREFIX + randomUUID());
}

/** Writes a file that does not exist yet. If the process is killed, the file is absent, empty or whole. */
export function putNewFile(path: string, content: ByteSource): void {
  const start = readBytes(content, ONE_WRITE_BYTES + 1);
  if (start.length <= ONE_WRITE_BYTES) writeFileSync(path, start, { flag: 'wx' });
  else replaceFile(path, content);
}

/** Writes a file in one step: it is as it was, or whole. */
export function replaceFile(path: string, content: ByteSource): void {
  const partial = partialPathFor(path);
  const descriptor = openSync(partial, 'wx');
  try {
    try {
      for (const chunk of content) writeFileSync(descriptor, chunk);
    } finally {
      closeSync(descriptor);
    }
    renamePatiently(partial, path);
  } catch (error) {
    removePath(partial);
    throw error;
  }
}
