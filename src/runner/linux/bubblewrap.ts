// Where the kernel has no Landlock, as in NOI Linux 2, bubblewrap gives a program a file tree that holds only what it
// may see. bubblewrap needs calls that the filter refuses, so it sets the filter itself, as its last step.
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import { MemoryFile } from './memory-file.ts';
import { type FilterOptions, seccompFilter } from './seccomp.ts';
import { type SpawnPlan, spawnProcess } from './spawn.ts';
import { treeOf } from './tree-plan.ts';
import { readablePaths } from './visible-paths.ts';

/** From a user namespace of its own, a program cannot follow another process's links in /proc. */
const ISOLATION = ['--unshare-user', '--cap-drop', 'ALL'];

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
  const { readable, writable, passed, links } = treeOf(command, scratch, readablePaths(command, scratch));
  return [
    ...passed.flatMap((folder) => ['--dir', folder]),
    ...[...links].flatMap(([link, target]) => ['--symlink', target, link]),
    ...readable.flatMap((path) => bind('--ro-bind', path)),
    ...writable.flatMap((path) => bind('--bind', path)),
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
