import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';

// existsSync comes first, since statSync throws for more than a missing file: a link that loops, or a name too long.

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Whether `path` is `folder` or lies in it, once links are followed. Both must exist. */
export function liesWithin(path: string, folder: string): boolean {
  return join(realpathSync(path), sep).startsWith(join(realpathSync(folder), sep));
}
