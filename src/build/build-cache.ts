// Each build is one file, put in place by a rename. So a judge that reads it sees all of it or none, whatever another
// judge is adding or evicting, and a judge that is killed leaves only a temporary file, which ages out like the rest.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { errorCode } from '../core/errors.ts';
import { MIB } from '../core/units.ts';
import { entryOf, evictLeastRecent, readEntry } from '../files/cache-entries.ts';
import { cachePath } from '../files/paths.ts';

const MAX_CACHE_BYTES = 512 * MIB;

export interface Build {
  /** Undefined after a compile error. */
  readonly files: ReadonlyMap<string, Uint8Array> | undefined;
  readonly compilerOutput: string;
  readonly hasOptionalFlags?: boolean;
  /** How it differs from the build that was asked for. */
  readonly remark?: string;
}

/** Undefined if there is no such build, or it is damaged. */
export function cachedBuild(key: string): Build | undefined {
  const content = readEntry(cachePath('builds'), key);
  try {
    return content && deserialize(content);
  } catch {
    // A newer Node.js wrote it.
    return undefined;
  }
}

/** A cache that cannot be written only costs time, so that is no error. */
export async function cacheBuild(key: string, build: Build, maxCacheBytes: number = MAX_CACHE_BYTES): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  const content = serialize(build);
  const folder = cachePath('builds');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await writeFileAtomic(join(folder, key), entryOf(key, content), {
      fsync: false,
    });
    evictLeastRecent(folder, maxCacheBytes, ({ sizeBytes }) => sizeBytes);
  } catch (error) {
    if (!errorCode(error)) throw error;
  }
}
