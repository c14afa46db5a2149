import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { temporaryFolders } from '../../files/temporary-folder.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import type { FileTree } from './file-tree.ts';
import { fifoFolder } from './pipes.ts';

const SYSTEM_FOLDERS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'share'];

// Not all of /usr or /etc: /usr/src/app is a common home for a project, and /etc holds secrets. Nothing of /proc,
// which shows other processes' command lines.
const SYSTEM_READABLE = [
  ...['/', '/usr', '/usr/local'].flatMap((prefix) => SYSTEM_FOLDERS.map((name) => join(prefix, name))),
  ...['/nix/store', '/etc/ld.so.cache', '/etc/localtime', '/dev/zero', '/dev/random', '/dev/urandom'],
  '/sys/devices/system/cpu',
];

const STREAM_LINKS = Object.entries({ fd: '', stdin: '/0', stdout: '/1', stderr: '/2' }).map(
  ([name, descriptor]) => [`/dev/${name}`, `/proc/self/fd${descriptor}`] as const,
);

function isUnder(path: string, folder: string): boolean {
  return path.startsWith(join(folder, '/'));
}

function realPaths(paths: readonly string[]): string[] {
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

/** The folders and the symbolic links that the kernel meets on its way along these paths, such as /bin for /usr/bin. */
function waysTo(paths: readonly string[]): Pick<FileTree, 'passed' | 'links'> {
  const [passed, links] = [new Set<string>(), new Map<string, string>()];
  const follow = (start: string, path: string): string =>
    path.split('/').reduce((folder, name) => {
      if (name === '..') passed.add(folder);
      const entry = join(folder, name);
      if (!lstatSync(entry).isSymbolicLink()) return entry;
      const target = readlinkSync(entry);
      links.set(entry, target);
      return follow(isAbsolute(target) ? '/' : folder, target);
    }, start);
  for (const path of paths.filter(existsSync)) follow(isAbsolute(path) ? '/' : process.cwd(), path);
  return { passed: [...passed], links };
}

/** The links in the folders that `without` has taken apart. */
function linksBeside(readable: readonly string[], named: readonly string[]): string[] {
  const whole = new Set(readable);
  const inside = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isSymbolicLink()) return [path];
      return entry.isDirectory() && !whole.has(path) && readable.some((each) => isUnder(each, path))
        ? inside(path)
        : [];
    });
  return realPaths(named)
    .filter((path) => !whole.has(path))
    .flatMap(inside);
}

/** `readable` is from `readablePaths`. The shell needs /proc, and toolchains are named through /etc/alternatives. */
export function treeOf(command: Command, scratch: Scratch, readable: readonly string[]): FileTree {
  const named = [...SYSTEM_READABLE, ...command.readable];
  const all = new Set([...readable, '/proc', '/etc/alternatives', fifoFolder(scratch)].filter(existsSync));
  const isShown = (path: string): boolean => path !== '/' && (all.has(dirname(path)) || isShown(dirname(path)));
  const writable = writablePaths(command, scratch);
  const { passed, links } = waysTo([...named, ...writable, ...linksBeside(readable, named)]);
  return {
    readable: [...all].filter((path) => !isShown(path)),
    writable: realPaths(writable),
    passed: passed.filter((folder) => !isShown(folder)),
    links: new Map([...links, ...STREAM_LINKS].filter(([link]) => !isShown(link))),
  };
}
