// What a program's own file tree holds: the visible paths, and whatever the kernel needs to reach them by their names.
import { existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { isUnder } from '../../files/paths.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import type { FileTree } from './file-tree.ts';
import { fifoFolder } from './pipes.ts';
import { realPaths, SYSTEM_READABLE, writablePaths } from './visible-paths.ts';

const STREAM_LINKS = Object.entries({ fd: '', stdin: '/0', stdout: '/1', stderr: '/2' }).map(
  ([name, descriptor]) => [`/dev/${name}`, `/proc/self/fd${descriptor}`] as const,
);

/** Whether an absolute path is one of the `roots`, or lies in one. */
export function isCovered(roots: ReadonlySet<string>, path: string): boolean {
  return roots.has(path) || (path !== '/' && isCovered(roots, dirname(path)));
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

/** The links in the folders that were taken apart, to hide something in them. */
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
  const isShown = (path: string): boolean => path !== '/' && isCovered(all, dirname(path));
  const writable = writablePaths(command, scratch);
  const { passed, links } = waysTo([...named, ...writable, ...linksBeside(readable, named)]);
  return {
    readable: [...all].filter((path) => !isShown(path)),
    writable: realPaths(writable),
    passed: passed.filter((folder) => !isShown(folder)),
    links: new Map([...links, ...STREAM_LINKS].filter(([link]) => !isShown(link))),
  };
}
