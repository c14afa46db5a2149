// cmd and PowerShell leave `*` and `?` to the program. No name on Windows holds either, so they are always wildcards.
import { existsSync, readdirSync } from 'node:fs';
import { unlessRefused } from '../files/cache-entries.ts';

const WILDCARD = /[*?]/;

function namesLike(folder: string, pattern: string): string[] {
  const source = pattern.replace(/[\\^$.+()[\]{}|]/g, '\\$&').replaceAll('?', '.');
  const matcher = new RegExp(`^${source.replace(/\*+/g, '.*')}$`, 'iu');
  const names = unlessRefused(() => readdirSync(folder || '.')) ?? [];
  return names.filter((name) => matcher.test(name) && (pattern.startsWith('.') || !name.startsWith('.'))).sort();
}

function matchesOf(path: string): string[] {
  const [, folder, pattern, rest] = /^((?:[^*?]*[\\/])?)([^\\/]*[*?][^\\/]*)(.*)$/.exec(path) ?? [];
  if (pattern === undefined) return existsSync(path) ? [path] : [];
  return namesLike(folder, pattern).flatMap((name) => matchesOf(folder + name + rest));
}

/** As a POSIX shell would expand them, but in any letter case. A word that matches nothing stays, to be named in an error. */
export function expandWildcards(words: readonly string[], platform: string = process.platform): string[] {
  return words.flatMap((word) => {
    const matches = platform === 'win32' && WILDCARD.test(word) ? matchesOf(word) : [];
    return matches.length > 0 ? matches : word;
  });
}
