// Where the kernel has no Landlock, as in NOI Linux 2, bubblewrap gives a program a file tree that holds only what it
// may see. bubblewrap needs calls that the filter refuses, so it sets the filter itself, as its last step.
import { existsSync, readlinkSync } from 'node:fs';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import { MemoryFile } from './memory-file.ts';
import { fifoFolder } from './pipes.ts';
import { type FilterOptions, seccompFilter } from './seccomp.ts';
import { type SpawnPlan, spawnProcess } from './spawn.ts';
import { linksOnTheWay, readablePaths, writablePaths } from './visible-paths.ts';

/** From a user namespace of its own, a program cannot follow another process's links in /proc. */
const ISOLATION = ['--unshare-user', '--cap-drop', 'ALL'];
const STREAM_LINKS = ['/dev/fd', '/dev/stdin', '/dev/stdout', '/dev/stderr'];

/** Its path, if it is installed and this user may make namespaces. */
export async function workingBubblewrap(): Promise<string | undefined> {
  const [{ default: which }, { execa }] = await Promise.all([import('which'), import('execa')]);
  const path = await which('bwrap', { nothrow: true });
  if (!path) return undefined;
  const { failed } = await execa(path, [...ISOLATION, '--ro-bind', '/', '/', '/bin/sh', '-c', ':'], { reject: false });
  return failed ? undefined : path;
}

function treeWords(command: Command, scratch: Scratch): string[] {
  const bind = (flag: string, path: string): string[] => [path.startsWith('/dev/') ? '--dev-bind' : flag, path, path];
  const readable = [...readablePaths(command, scratch), '/proc', '/etc/alternatives', fifoFolder(scratch)];
  const isShown = (link: string): boolean => readable.some((path) => link.startsWith(`${path}/`));
  const links = [...linksOnTheWay(command), ...STREAM_LINKS].filter((link) => existsSync(link) && !isShown(link));
  return [
    ...readable.filter(existsSync).flatMap((path) => bind('--ro-bind', path)),
    ...writablePaths(command, scratch).flatMap((path) => bind('--bind', path)),
    ...links.flatMap((link) => ['--symlink', readlinkSync(link), link]),
    ...['--remount-ro', '/'],
  ];
}

/** Like `spawnProcess`. The pid is that of bubblewrap, which ends when the process does. */
export function spawnWrapped(
  bubblewrap: string,
  plan: SpawnPlan,
  { command, scratch, options }: { command: Command; scratch: Scratch; options: FilterOptions },
): number {
  const filter = new MemoryFile();
  try {
    filter.reset([new Uint8Array(seccompFilter(options).buffer)]);
    const words = [...ISOLATION, ...treeWords(command, scratch), '--seccomp', String(plan.descriptors.length)];
    return spawnProcess({
      ...plan,
      argv: [bubblewrap, ...words, '--', ...plan.argv],
      descriptors: [...plan.descriptors, filter.descriptor],
    });
  } finally {
    filter.close();
  }
}
