// Files that a package's own programs make, kept in the cache by what made them.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../core/digest.ts';
import { unwritable } from '../core/errors.ts';
import { evictLeastRecent } from './cache-entries.ts';
import { fileBytes } from './file-bytes.ts';
import { cachePath } from './paths.ts';
import { renamePatiently } from './patiently.ts';
import { removePath } from './remove.ts';
import { listFiles } from './walk.ts';

const SEAL = '.digest';
const MAX_FOLDERS = 32;
const FOLDER_NAME = /^[0-9a-f]{64}(-\w+)?$/;

function sealOf(folder: string): string {
  const names = listFiles(folder)
    .map(({ path }) => path)
    .sort();
  return digestOf(
    names,
    names.map((name) => fileBytes(join(folder, name))),
  );
}

function isWhole(folder: string): boolean {
  return existsSync(join(folder, SEAL)) && readFileSync(join(folder, SEAL), 'utf8') === sealOf(folder);
}

/** The folder for this digest. `make` fills it, unless it is there and undamaged. */
export async function madeFolder(key: string, make: (folder: string) => Promise<void>): Promise<string> {
  const [parent, folder] = [cachePath('packages'), cachePath('packages', key)];
  let partial: string | undefined;
  try {
    if (!isWhole(folder)) {
      mkdirSync(parent, { recursive: true, mode: 0o700 });
      partial = mkdtempSync(`${folder}-`);
      await make(partial);
      writeFileSync(join(partial, SEAL), sealOf(partial));
      // Another judge may have made it meanwhile, and be reading it.
      if (isWhole(folder)) return folder;
      removePath(folder);
      renamePatiently(partial, folder);
      evictLeastRecent(parent, MAX_FOLDERS, () => 1, FOLDER_NAME);
    }
    utimesSync(folder, new Date(), new Date());
    return folder;
  } catch (error) {
    throw unwritable(folder, error);
  } finally {
    if (partial) removePath(partial);
  }
}
