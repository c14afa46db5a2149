import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type ByteSource, readBytes } from '../core/bytes.ts';

/** How the name of a half-written file starts. Only a killed run leaves one. */
export const PARTIAL_PREFIX = '.tilejudge-partial-';
/** A kill cannot split a write of one page. */
const ONE_WRITE_BYTES = 4096;

/** Writes a file that does not exist yet. If the process is killed, the file is absent, empty or whole. */
export function createFile(path: string, content: ByteSource): void {
  const start = readBytes(content, ONE_WRITE_BYTES + 1);
  if (start.length <= ONE_WRITE_BYTES) writeFileSync(path, start, { flag: 'wx' });
  else replaceFile(path, content);
}

/** Writes a file in one step: it is as it was, or whole. */
export function replaceFile(path: string, content: ByteSource): void {
  const partial = join(dirname(path), PARTIAL_PREFIX + Math.random().toString(36).slice(2));
  const descriptor = openSync(partial, 'wx');
  try {
    try {
      for (const chunk of content) writeFileSync(descriptor, chunk);
    } finally {
      closeSync(descriptor);
    }
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}
