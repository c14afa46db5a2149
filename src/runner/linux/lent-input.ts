// Each run's input is copied into memory, unless it is so large that a new sandbox costs less. That sandbox then has
// the test's own file in its tree, under a name that tells the program nothing.
import { realpathSync, statfsSync, statSync } from 'node:fs';
import type { ByteSource } from '../../core/bytes.ts';
import { KIB, MIB } from '../../core/units.ts';
import type { MemoryFile } from './memory-file.ts';

export const LENT_PATH = '/tilejudge-input';

const MIN_LENT_BYTES = 32 * MIB;
/** Asking for the size of every test would slow the shortest runs by 5%. A large file starts with a long chunk. */
const LONG_CHUNK_BYTES = 64 * KIB;
/** ext4, XFS, Btrfs, F2FS, tmpfs and overlayfs. Reads from a share or from a Windows drive would count as the program's time. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x01021994, 0x794c7630];

function lendablePath({ file }: ByteSource): string | undefined {
  if (!file || (statSync(file.path, { throwIfNoEntry: false })?.size ?? 0) < MIN_LENT_BYTES) return undefined;
  const isFit = LOCAL_FILE_SYSTEMS.includes(statfsSync(file.path).type) && file.hasSameBytes();
  return isFit ? realpathSync.native(file.path) : undefined;
}

/** Fills `stdin` with the input, or else empties it and gives the real path of a file to lend. */
export function copyOrLend(input: ByteSource, stdin: MemoryFile): string | undefined {
  let path: string | undefined;
  function* copied(): Generator<Uint8Array> {
    let isFirst = true;
    for (const chunk of input) {
      if (isFirst && chunk.length >= LONG_CHUNK_BYTES) path = lendablePath(input);
      if (path) return;
      isFirst = false;
      yield chunk;
    }
  }
  stdin.reset(copied());
  return path;
}
