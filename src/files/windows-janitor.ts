// Windows has no shell to leave waiting, so a later judge cleans up. Beside each temporary folder lies a file that
// names it, and that its judge holds open with no sharing. One that can be opened has lost its judge.
import { closeSync, constants, existsSync, openSync, readdirSync, readFileSync, unlinkSync, writeSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { removePath } from './remove.ts';

/** libuv's flag for no sharing. */
const UV_FS_O_EXLOCK = 0x1000_0000;
const LOCK = /^(tilejudge-(?:.+-)?[0-9a-f]{12})\.lock$/;

const lockOf = (folder: string): string => `${folder}.lock`;
const sweptPlaces = new Set<string>();

/** Cleaning up is never worth a verdict. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function removeIfAbandoned(folder: string): void {
  // Reading fails while its judge lives.
  if (readFileSync(lockOf(folder), 'utf8') !== basename(folder)) return;
  removePath(folder);
  unlinkSync(lockOf(folder));
}

function sweepOnce(place: string): void {
  if (sweptPlaces.has(place)) return;
  sweptPlaces.add(place);
  for (const name of readdirSync(place)) {
    const folderName = LOCK.exec(name)?.[1];
    if (folderName) attempt(() => removeIfAbandoned(join(place, folderName)));
  }
}

/** Call it before the folder is made, and the function that it returns once the folder is no longer needed. */
export function markAsInUse(folder: string): () => void {
  attempt(() => sweepOnce(dirname(folder)));
  const flags = constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL | UV_FS_O_EXLOCK;
  const held = attempt(() => [openSync(lockOf(folder), flags)]) ?? [];
  for (const descriptor of held) attempt(() => writeSync(descriptor, basename(folder)));
  return () => {
    for (const descriptor of held.splice(0)) {
      closeSync(descriptor);
      // A folder that a virus scanner has kept is left to the next judge.
      if (!existsSync(folder)) attempt(() => removePath(lockOf(folder)));
    }
  };
}
