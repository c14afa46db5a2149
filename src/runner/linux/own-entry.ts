// Without the gate to hand it over (see served-files.ts), a program that needs its own entry in /proc could only be
// allowed all of them, and would see every command line on the machine. Landlock's rules are fixed before a run's
// process exists, but its tree is not. So a folder that it may read is laid over its entry, with the real one inside.
import { closeSync, constants, mkdirSync, openSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scratch } from '../scratch.ts';
import { MNT_DETACH, MS_BIND, MS_REC, treeNamespaces } from './file-tree.ts';
import { checked, mount, O_PATH, syscall, unmount } from './libc.ts';
import { OWN_FILES } from './served-files.ts';
import { byStandIn } from './stand-in.ts';
import { syscallNumber } from './syscall-numbers.ts';

const REAL = '.real';

export function coverFolder({ root }: Scratch): string {
  return join(root, 'entry');
}

export function makeCover(scratch: Scratch): void {
  mkdirSync(join(coverFolder(scratch), REAL), { recursive: true });
  for (const name of OWN_FILES) symlinkSync(join(REAL, name), join(coverFolder(scratch), name));
  writeFileSync(join(coverFolder(scratch), 'exe'), '');
}

/** `process` is a pidfd for `pid`. The kernel removes the cover when the process is gone. */
export function coverEntry(pid: number, process: number, scratch: Scratch): void {
  const [entry, cover] = [`/proc/${pid}`, coverFolder(scratch)];
  byStandIn(() => {
    checked('setns', syscall(syscallNumber('setns'), process, treeNamespaces(), 0));
    checked('mount', mount(entry, join(cover, REAL), null, MS_BIND, null));
    checked('mount', mount(cover, entry, null, MS_BIND | MS_REC, null));
    checked('umount', unmount(join(cover, REAL), MNT_DETACH));
    // Programs go by the text of this link, so it is mounted itself. Only a descriptor can name a link to `mount`.
    const link = openSync(join(entry, REAL, 'exe'), O_PATH | constants.O_NOFOLLOW);
    try {
      checked('mount', mount(`/proc/self/fd/${link}`, join(entry, 'exe'), null, MS_BIND, null));
    } finally {
      closeSync(link);
    }
  });
}
