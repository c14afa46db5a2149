// Where a program can have no file tree of its own (see file-tree.ts), the judge follows each of its paths for it, name by
// name as the kernel would. A name that such a tree would lack is absent, and is never looked up.
import type { FileTree } from './file-tree.ts';
import { AT_FDCWD, ERRNO, errno, getpgid, readlink } from './libc.ts';
import { processOfThread } from './proc.ts';
import { isCovered } from './tree-plan.ts';

export const MAX_PATH_BYTES = 4096;
/** Far more names than a real path has, those of its links included. */
const MAX_STEPS = 512;
const PROCESS_ENTRY = /^\/proc\/(\d+)$/;
const DESCRIPTOR = /^\/proc\/\d+(\/task\/\d+)?\/fd\/\d+$/;

/** A thread that waits for the gate, and the process group of its run. */
export interface Caller {
  readonly thread: number;
  readonly group: number;
}

/** Where a path leads. Paths here have a character for each byte, since they need not be UTF-8. */
export interface Place {
  /** It passes through no link. */
  readonly path: string;
  /** `absent` is in a folder that is shown whole. A `descriptor` is a link in /proc to a file that the run has open. */
  readonly kind: 'plain' | 'link' | 'absent' | 'descriptor';
  readonly linkTarget?: string;
}

const byByte = (path: string): string => Buffer.from(path).toString('latin1');
const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const cPath = (path: string): Buffer => Buffer.from(`${path}\0`, 'latin1');

export function descriptorPath({ thread }: Caller, descriptor: number): string {
  return `/proc/${thread}/${descriptor === AT_FDCWD ? 'cwd' : `fd/${descriptor}`}`;
}

let linkRoom: Buffer | undefined;

/** Otherwise an error's number, which is EINVAL for anything but a link. */
export function linkTargetAt(path: string): string | number {
  linkRoom ??= Buffer.alloc(MAX_PATH_BYTES);
  const length = readlink(cPath(path), linkRoom, linkRoom.length);
  return length < 0 ? errno() : linkRoom.toString('latin1', 0, length);
}

export class ShownTree {
  readonly #shown: ReadonlySet<string>;
  readonly #readable: ReadonlySet<string>;
  /** The folders and links that only lead to what is shown. */
  readonly #ways = new Set<string>();

  /** `readable` is the part of it that Landlock lets the program read. */
  constructor(tree: FileTree, readable: readonly string[]) {
    this.#shown = new Set([...tree.readable, ...tree.writable].map(byByte));
    this.#readable = new Set(readable.map(byByte));
    for (const end of [...this.#shown, ...[...tree.passed, ...tree.links.keys()].map(byByte)])
      for (let path = end; path !== ''; path = parentOf(path)) this.#ways.add(path);
  }

  isReadable({ path }: Place): boolean {
    return isCovered(this.#readable, path);
  }

  /** `folder` is the descriptor that a relative path starts from. A number is that of the error for the caller. */
  find(caller: Caller, folder: number, path: string, followsLast: boolean): Place | number {
    if (path === '') return ERRNO.ENOENT;
    const names = (path.startsWith('/') ? path : `${descriptorPath(caller, folder)}/${path}`).split('/').reverse();
    let reached = '';
    for (let step = 0, name = names.pop(); name !== undefined; name = names.pop()) {
      if (++step > MAX_STEPS) return ERRNO.ELOOP;
      if (name === '' || name === '.' || name === '..') {
        const error = reached === '' ? ERRNO.EINVAL : linkTargetAt(`${reached}/.`);
        if (error !== ERRNO.EINVAL) return Number(error);
        if (name === '..') reached = parentOf(reached);
        continue;
      }
      const next = `${reached}/${name}`;
      if (!this.#shows(caller, next)) return ERRNO.ENOENT;
      const target = ownEntry(caller, next) ?? linkTargetAt(next);
      if (target === ERRNO.EINVAL) reached = next;
      else if (target === ERRNO.ENOENT && names.every((later) => later === '')) return { path: next, kind: 'absent' };
      else if (typeof target === 'number') return target;
      else if (names.length === 0 && !followsLast) return { path: next, kind: 'link', linkTarget: target };
      else if (names.length === 0 && DESCRIPTOR.test(next)) return { path: next, kind: 'descriptor' };
      // The kernel follows a link in /proc to the folder itself, and a deleted one is no longer where the link says.
      else if (next.startsWith('/proc/') && target.endsWith(' (deleted)')) return ERRNO.ENOENT;
      else {
        if (target.startsWith('/')) reached = '';
        names.push(...target.split('/').reverse());
      }
    }
    return { path: reached || '/', kind: 'plain' };
  }

  #shows({ group }: Caller, path: string): boolean {
    const [, pid] = PROCESS_ENTRY.exec(path) ?? [];
    if (pid !== undefined) return Number(pid) < 2 ** 31 && getpgid(Number(pid)) === group;
    return this.#ways.has(path) || isCovered(this.#shown, path);
  }
}

/** The targets of the two links that differ for each reader. */
function ownEntry({ thread, group }: Caller, path: string): string | undefined {
  if (path !== '/proc/self' && path !== '/proc/thread-self') return undefined;
  const pid = thread === group ? thread : processOfThread(thread);
  return path === '/proc/self' ? `${pid}` : `${pid}/task/${thread}`;
}
