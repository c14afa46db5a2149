// Landlock guards what is in a file, but not its name, size or times. So where namespaces are allowed, a program also
// gets a file tree of its own, in which nothing else exists.
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  rmdirSync,
  statSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { isUnder } from '../../files/paths.ts';
import { LENT_PATH } from './lent-input.ts';
import {
  AT_FDCWD,
  chdir,
  checked,
  ERRNO,
  errno,
  mount,
  syscallOnMount,
  syscallOnTwoPaths,
  systemError,
  unmount,
} from './libc.ts';
import { byStandIn } from './stand-in.ts';
import { syscallNumber } from './syscall-numbers.ts';

const [CLONE_NEWNS, CLONE_NEWUSER] = [0x20000, 0x10000000];
export const MS_BIND = 0x1000;
export const MS_REC = 0x4000;
export const MNT_DETACH = 2;
const MS_SLAVE = 0x80000;
const [AT_RECURSIVE, MOUNT_ATTR_RDONLY] = [0x8000, 1n];
/** Where `tmpfile` makes its files, whatever TMPDIR says. */
export const TMP = '/tmp';
/** Where the machine's own tree lies while the new one is filled. */
const OLD_ROOT = '.old-root';

/** All are real paths. */
export interface FileTree {
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  /** Folders that a path only passes through, and that show nothing. */
  readonly passed: readonly string[];
  /** The target of each symbolic link. */
  readonly links: ReadonlyMap<string, string>;
  /** A file to show as `LENT_PATH`. */
  readonly lentPath?: string;
}

/** In a user namespace these have no number until they are given one. */
const [user, group] = [process.geteuid?.(), process.getegid?.()];

/** Anyone but root needs a user namespace to mount. In one, root could not become `nobody`. */
export function treeNamespaces(): number {
  return user === 0 ? CLONE_NEWNS : CLONE_NEWNS | CLONE_NEWUSER;
}

/** False for a path that has gone meanwhile, or is not for this user to see. */
function makeMountPoint(path: string): boolean {
  if (!existsSync(OLD_ROOT + path)) return false;
  const isFolder = statSync(OLD_ROOT + path, { throwIfNoEntry: false })?.isDirectory();
  mkdirSync(isFolder ? path : dirname(path), { recursive: true });
  if (!isFolder) closeSync(openSync(path, 'w'));
  return true;
}

/** Only for a stand-in that has `treeNamespaces`. What may be written is left to Landlock. */
export function enterTree({ readable, writable, passed, links, lentPath }: FileTree): void {
  if (user !== 0) {
    writeFileSync('/proc/self/setgroups', 'deny');
    writeFileSync('/proc/self/uid_map', `${user} ${user} 1`);
    writeFileSync('/proc/self/gid_map', `${group} ${group} 1`);
  }
  // First, so that no later step reaches the machine's own mounts.
  checked('mount', mount(null, '/', null, MS_REC | MS_SLAVE, null));
  // Any folder would do, since `pivot_root` uncovers it again.
  checked('mount', mount('tmpfs', '/proc', 'tmpfs', 0, 'mode=755'));
  checked('chdir', chdir('/proc'));
  mkdirSync(OLD_ROOT);
  checked('pivot_root', syscallOnTwoPaths(syscallNumber('pivot_root'), '.', OLD_ROOT));
  // Before any mount, so that nothing is ever made in a real folder.
  const shown = [...readable, ...writable].filter(makeMountPoint);
  if (lentPath) closeSync(openSync(LENT_PATH, 'w'));
  for (const folder of [...passed, ...[...links.keys()].map(dirname)]) mkdirSync(folder, { recursive: true });
  for (const [link, target] of links) symlinkSync(target, link);
  for (const path of shown) {
    const result = mount(OLD_ROOT + path, path, null, MS_BIND | MS_REC, null);
    if (result < 0 && errno() !== ERRNO.ENOENT) throw systemError(`mounting ${path}`);
  }
  // Without the file the shell fails, and the run gets a copy.
  if (lentPath && mount(OLD_ROOT + lentPath, LENT_PATH, null, MS_BIND, null) < 0) unlinkSync(LENT_PATH);
  checked('umount', unmount(OLD_ROOT, MNT_DETACH));
  rmdirSync(OLD_ROOT);
}

/**
 * For a stand-in that has entered the tree. A rule that lets `tmpfile` write in `TMP` covers all that is mounted there,
 * so what is only readable is made read-only first. False if that cannot be done, or the folder is not the tree's own.
 */
export function sealTmp({ readable, writable, links }: FileTree): boolean {
  if (links.has(TMP) || [...readable, ...writable].some((path) => path === '/' || path === TMP)) return false;
  mkdirSync(TMP, { recursive: true });
  // struct mount_attr
  const attributes = BigUint64Array.of(MOUNT_ATTR_RDONLY, 0n, 0n, 0n);
  const seal = (path: string): boolean =>
    !writable.some((inner) => isUnder(inner, path)) &&
    syscallOnMount(syscallNumber('mount_setattr'), AT_FDCWD, path, AT_RECURSIVE, attributes, attributes.byteLength) ===
      0;
  return readable.filter((path) => isUnder(path, TMP)).every(seal);
}

/** Docker by default, and Ubuntu from 23.10 on for any user but root, forbid it. */
export function canMakeTree(): boolean {
  try {
    byStandIn(() => enterTree({ readable: ['/proc'], writable: [], passed: [], links: new Map() }), treeNamespaces());
    return true;
  } catch {
    return false;
  }
}
