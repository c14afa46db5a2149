import { realpathSync } from 'node:fs';

/** With links followed. The system's own call is quicker, but on Windows it fails on RAM disks such as ImDisk's. */
export function realPath(path: string): string {
  return process.platform === 'win32' ? realpathSync(path) : realpathSync.native(path);
}
