// Where the kernel has no Landlock, as in NOI Linux 2, bubblewrap gives each run a file tree that holds only what it may
// see, and process ids of its own, without which /proc would show every command line on the machine.
// bubblewrap needs calls that the filter refuses, so it sets the filter itself, as its last step.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { createFile } from '../files.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import { signalName } from '../wait-status.ts';
import { TMP } from './file-tree.ts';
import type { Usage } from './group-meter.ts';
import { type FilterOptions, seccompFilter } from './seccomp.ts';
import { treeOf } from './tree-plan.ts';
import { readablePaths } from './visible-paths.ts';

const ISOLATION = ['--unshare-user', '--unshare-pid', '--cap-drop', 'ALL'];
const OWN_PROC = ['--proc', '/proc'];
const FILTER: FilterOptions = {
  confines: true,
  hasGate: false,
  hidesPathsFrom: undefined,
  servesOwnProc: false,
  countsExits: false,
  signals: 'scoped',
};
const [SIGNAL_STATUS, LAST_SIGNAL] = [128, 64];

// bubblewrap's own processes keep the standard streams open, which would hide their end from a partner. So those pass
// by as descriptors 5 and 6. Descriptor 3 is the filter, and a line on 4 tells that the sandbox is ready.
const OUTSIDE = 'exec 3<"$0/filter" 4>"$0/ready" 5<&0 6>&1 </dev/null >/dev/null; exec "$@"';
const INSIDE = '[ -x "$1" ] && echo >&4; exec "$@" <&5 >&6 4>&- 5<&- 6>&-';

/** Its path, if it is installed and this user may make namespaces. */
export async function workingBubblewrap(): Promise<string | undefined> {
  const [{ default: which }, { execa }] = await Promise.all([import('which'), import('execa')]);
  const path = await which('bwrap', { nothrow: true });
  if (!path) return undefined;
  // Otherwise it leaves an orphan, which the judge would have to collect.
  const words = [...ISOLATION, '--as-pid-1', '--ro-bind', '/', '/', ...OWN_PROC, '/bin/sh', '-c', ':'];
  return (await execa(path, words, { reject: false })).failed ? undefined : path;
}

function treeWords(command: Command, scratch: Scratch): string[] {
  const bind = (flag: string, path: string): string[] => [path.startsWith('/dev/') ? '--dev-bind' : flag, path, path];
  const { readable, writable, passed, links } = treeOf(command, scratch, readablePaths(command, scratch));
  return [
    ...(links.has(TMP) ? [] : ['--tmpfs', TMP]),
    ...passed.flatMap((folder) => ['--dir', folder]),
    ...[...links].flatMap(([link, target]) => ['--symlink', target, link]),
    ...readable.flatMap((path) => (path === '/proc' ? OWN_PROC : bind('--ro-bind', path))),
    ...writable.flatMap((path) => bind('--bind', path)),
    ...['--remount-ro', '/'],
  ];
}

/** The command as an unconfined shell is to start it. */
export function wrappedCommand(bubblewrap: string, shellPath: string, command: Command, scratch: Scratch): Command {
  createFile(join(scratch.root, 'filter'), [new Uint8Array(seccompFilter(FILTER).buffer)]);
  const wrapper = [bubblewrap, ...ISOLATION, ...treeWords(command, scratch), '--seccomp', '3', '--'];
  const argv = [shellPath, '-c', OUTSIDE, scratch.root, ...wrapper, shellPath, '-c', INSIDE, 'sh', ...command.argv];
  return { ...command, argv };
}

/** How the program ended, given how bubblewrap did. Undefined if it never got as far as the program. */
export function unwrappedUsage(usage: Usage, scratch: Scratch): Usage | undefined {
  if (usage.exitCode === null) return usage;
  if (!statSync(join(scratch.root, 'ready'), { throwIfNoEntry: false })?.size) return undefined;
  const signal = usage.exitCode - SIGNAL_STATUS;
  return signal > 0 && signal <= LAST_SIGNAL ? { ...usage, exitCode: null, signal: signalName(signal) } : usage;
}
