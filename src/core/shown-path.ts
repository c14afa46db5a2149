// A zip is unpacked into a temporary folder, and a package's program may be copied into the cache. Such a path means
// nothing to the user, so messages give the one that it came from.

import { sep } from 'node:path';

const originalsByCopy = new Map<string, string>();

/** Until the returned function is called, `copy` and what lies in it are shown as `original`. */
export function showAs(copy: string, original: string): () => void {
  originalsByCopy.set(copy, original);
  return () => originalsByCopy.delete(copy);
}

/** A path as messages and reports give it, such as `tests.zip/3.in`. */
export function shownPath(path: string): string {
  for (const [copy, original] of originalsByCopy) {
    if (`${path}${sep}`.startsWith(`${copy}${sep}`)) return original + path.slice(copy.length);
  }
  return path;
}
