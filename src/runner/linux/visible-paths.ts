import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isUnder } from '../../files/paths.ts';
import { temporaryFolders } from '../../files/temporary-folder.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';

const SYSTEM_FOLDERS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'share'];

// Not all of /usr or /etc: /usr/src/app is a common home for a project, and /etc holds secrets. Nothing of /proc,
// which shows other processes' command lines.
export const SYSTEM_READABLE: readonly string[] = [
  ...['/', '/usr', '/usr/local'].flatMap((prefix) => SYSTEM_FOLDERS.map((name) => join(prefix, name))),
  ...['/nix/store', '/etc/ld.so.cache', '/etc/localtime', '/dev/zero', '/dev/random', '/dev/urandom'],
  '/sys/devices/system/cpu',
];

export function realPaths(paths: readonly string[]): string[] {
  return [...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync.native(path)))];
}

/** Landlock can only allow. So a folder that holds a hidden path is replaced by its other entries. */
function without(hidden: readonly string[], path: string): string[] {
  const inside = hidden.filter((candidate) => isUnder(candidate, path));
  if (inside.length === 0) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink())
    .map((entry) => join(path, entry.name))
    .filter((entry) => !inside.includes(entry))
    .flatMap((entry) => without(inside, entry));
}

export function readablePaths(command: Command, scratch: Scratch): string[] {
  const readable = realPaths([...SYSTEM_READABLE, ...command.readable]);
  // They hold unpacked zips, and the answers that checkers are given. Those made later are on no list, so stay hidden too.
  const showsTemporary = readable.some((path) => isUnder(join(scratch.root, '/'), path));
  const hidden = realPaths([...command.hidden, ...(showsTemporary ? temporaryFolders() : [])]);
  const shared = readable.flatMap((path) => without(hidden, path));
  return [...shared, scratch.programFolder];
}

export function writablePaths(command: Command, scratch: Scratch): string[] {
  return [scratch.workFolder, '/dev/null', ...(command.writable ?? [])];
}
