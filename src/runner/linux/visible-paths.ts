import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { temporaryFolders } from '../../files/temporary-folder.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';

const SYSTEM_FOLDERS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'share'];

// Not all of /usr or /etc: /usr/src/app is a common home for a project, and /etc holds secrets. Nothing of /proc,
// which shows other processes' command lines.
const SYSTEM_READABLE = [
  ...['/', '/usr', '/usr/local'].flatMap((prefix) => SYSTEM_FOLDERS.map((name) => join(prefix, name))),
  ...['/nix/store', '/etc/ld.so.cache', '/etc/localtime', '/dev/zero', '/dev/random', '/dev/urandom'],
  '/sys/devices/system/cpu',
];

function realPaths(paths: readonly string[]): string[] {
  return [...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync.native(path)))];
}

/** Landlock can only allow. So a folder that holds a hidden path is replaced by its other entries. */
function without(hidden: readonly string[], path: string): string[] {
  const inside = hidden.filter((candidate) => candidate.startsWith(join(path, '/')));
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
  const showsTemporary = readable.some((path) => join(scratch.root, '/').startsWith(join(path, '/')));
  const hidden = realPaths([...command.hidden, ...(showsTemporary ? temporaryFolders() : [])]);
  const shared = readable.flatMap((path) => without(hidden, path));
  return [...shared, scratch.programFolder];
}

/** The symbolic links through which the readable paths are named, such as /bin where it stands for /usr/bin. */
export function linksOnTheWay(command: Command): string[] {
  const links = new Set<string>();
  const follow = (path: string): void => {
    const parent = dirname(path);
    if (parent === path) return;
    follow(parent);
    const entry = join(realpathSync.native(parent), basename(path));
    if (links.has(entry) || !lstatSync(entry).isSymbolicLink()) return;
    links.add(entry);
    follow(resolve(dirname(entry), readlinkSync(entry)));
  };
  for (const path of [...SYSTEM_READABLE, ...command.readable].filter(existsSync)) follow(resolve(path));
  return [...links];
}

export function writablePaths(command: Command, scratch: Scratch): string[] {
  return [scratch.workFolder, '/dev/null', ...(command.writable ?? [])];
}
