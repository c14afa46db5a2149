import { lstatSync, readdirSync, rmdirSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { patiently } from './patiently.ts';

/** A link is removed, and not followed. */
export function removeByEntries(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  if (stats.isDirectory()) for (const name of readdirSync(path)) removeByEntries(join(path, name));
  patiently(() => (stats.isDirectory() ? rmdirSync(path) : unlinkSync(path)));
}

/** Removes a file or a whole folder, if it is there. */
export function removePath(path: string): void {
  // There the rmSync of Node.js 23.0 to 24.13 skips a path that is not ASCII, or crashes on it.
  if (process.platform === 'win32') removeByEntries(path);
  else rmSync(path, { recursive: true, force: true });
}
