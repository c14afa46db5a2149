// Each run's input is copied into memory, unless it is so large that a new sandbox costs less. That sandbox then has
// the test's own file in its tree, under a name that tells the program nothing.
import { realpathSync, statfsSync, statSync } from 'node:fs';
import type { ByteSource } from '../../core/bytes.ts';
import { MIB } from '../../core/units.ts';

export const LENT_PATH = '/input';

const MIN_LENT_BYTES = 32 * MIB;
/** ext4, XFS, Btrfs, F2FS, tmpfs and overlayfs. Reads from a share or from a Windows drive would count as the program's time. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x01021994, 0x794c7630];

/** The real path of a file that may stand for this input. */
export function lendablePath({ file }: ByteSource): string | undefined {
  if (!file || (statSync(file.path, { throwIfNoEntry: false })?.size ?? 0) < MIN_LENT_BYTES) return undefined;
  const isFit = LOCAL_FILE_SYSTEMS.includes(statfsSync(file.path).type) && file.hasSameBytes();
  return isFit ? realpathSync.native(file.path) : undefined;
}
