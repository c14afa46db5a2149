import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../core/digest.ts';
import { errorCode } from '../core/errors.ts';
import { removePath } from './remove.ts';

/** A key, and what write-file-atomic appends to it. Nothing else in the folder is ours to remove. */
const ENTRY_NAME = /^[0-9a-f]{64}(\.\d+)?$/;

/** An entry starts with a digest of its key and the rest. */
const DIGEST_LENGTH = 64;

/** A cache that cannot be read or written only costs time, so that is no error. */
export function unlessRefused<Result>(useFiles: () => Result): Result | undefined {
  try {
    return useFiles();
  } catch (error) {
    if (!errorCode(error)) throw error;
    return undefined;
  }
}

/** What to store under this key. */
export function entryOf(key: string, content: Buffer): Buffer {
  return Buffer.concat([Buffer.from(digestOf(key, [[content]])), content]);
}

/** Undefined if there is no such entry, or it is damaged. Reading counts as a use. */
export function readEntry(folder: string, key: string): Buffer | undefined {
  return unlessRefused(() => {
    const entry = readFileSync(join(folder, key));
    const content = entry.subarray(DIGEST_LENGTH);
    if (entry.toString('latin1', 0, DIGEST_LENGTH) !== digestOf(key, [[content]])) return undefined;
    utimesSync(join(folder, key), new Date(), new Date());
    return content;
  });
}

/** Keeps the most recently used entries whose weights add up to `maxWeight`. */
export function evictLeastRecent(
  folder: string,
  maxWeight: number,
  weigh: (entry: { name: string; sizeBytes: number }) => number,
  entryName: RegExp = ENTRY_NAME,
): void {
  const entries = readdirSync(folder)
    .filter((name) => entryName.test(name))
    .flatMap((name) => {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      return stats ? [{ name, sizeBytes: stats.size, usedAtMs: stats.mtimeMs }] : [];
    })
    .sort((a, b) => b.usedAtMs - a.usedAtMs);
  let weight = 0;
  for (const entry of entries) {
    weight += weigh(entry);
    if (weight > maxWeight) removePath(join(folder, entry.name));
  }
}
