// Landlock guards what is in a file, but its errors tell whether the file exists, and anyone may ask for its size, which
// often gives an answer away. So without a tree of the program's own, each call that takes a path comes to the judge.
// Those that only look, it answers itself. Those that change something proceed, under Landlock, if the path is shown.
import { constants, writeSync } from 'node:fs';
import { interpretersOf } from './interpreters.ts';
import { AT_FDCWD, access, close, ERRNO, errno, O_ACCMODE, O_CLOEXEC, O_PATH, openat, syscallOnPath } from './libc.ts';
import { textAt } from './served-files.ts';
import {
  type Caller,
  cPath,
  descriptorPath,
  linkTargetAt,
  MAX_PATH_BYTES,
  type Place,
  type ShownTree,
} from './shown-tree.ts';
import { type SyscallName, syscallNumber } from './syscall-numbers.ts';

export const AT_EMPTY_PATH = 0x1000;
const [AT_SYMLINK_NOFOLLOW, AT_SYMLINK_FOLLOW] = [0x100, 0x400];
const { O_CREAT, O_DIRECTORY, O_NOCTTY, O_NOFOLLOW, O_NONBLOCK, O_TRUNC, S_IFDIR, S_IFMT, S_IFREG } = constants;
const [STAT_BYTES, STATX_BYTES, STATX_MODE_AT] = [process.arch === 'x64' ? 144 : 128, 256, 28];
const STATX_TYPE = 1;
/** As in the kernel, where a script's interpreter may be a script. */
const MAX_INTERPRETER_DEPTH = 6;

/**
 * What the call returns, or a file of the judge's to hand over. `proceed` lets the kernel carry the call out, and so does
 * `recheck`, but only if the answer is the same at a standstill.
 */
export type Answer = number | { readonly file: number } | 'proceed' | 'recheck';

export interface PathCall extends Caller {
  readonly tree: ShownTree;
  /** The caller's, open for writing. */
  readonly memory: number;
  /** As the call's `at` form would have them, which first names a folder. */
  readonly args: readonly bigint[];
}

const int = (argument: bigint): number => Number(BigInt.asIntN(32, argument));

/** The path is the argument after its folder. */
function placeOf(call: PathCall, followsLast: boolean, folderIndex: number = 0): Place | number {
  const [folder, address] = [call.args[folderIndex], call.args[folderIndex + 1]];
  return call.tree.find(call, int(folder), textAt(call.memory, address, MAX_PATH_BYTES), followsLast);
}

/** Gives `use` a descriptor that only names what is at the place. No link that was put in the way since is followed. */
function withFile<Result>(place: Place | number, use: (file: number, place: Place) => Result): Result | number {
  if (typeof place === 'number') return -place;
  const isOpenAlready = place.kind === 'descriptor';
  const file = openat(AT_FDCWD, cPath(place.path), O_PATH | O_CLOEXEC | (isOpenAlready ? 0 : O_NOFOLLOW));
  if (file < 0) return -ERRNO.ENOENT;
  try {
    return isOpenAlready || linkTargetAt(`/proc/self/fd/${file}`) === place.path ? use(file, place) : -ERRNO.ENOENT;
  } finally {
    close(file);
  }
}

function reply({ memory }: PathCall, address: bigint, bytes: Buffer): number {
  return writeSync(memory, bytes, 0, bytes.length, Number(address));
}

/** A struct statx if there is a `mask`, and otherwise a struct stat. */
function statusOf(file: number, mask?: number): Buffer {
  const status = Buffer.alloc(mask === undefined ? STAT_BYTES : STATX_BYTES);
  if (mask === undefined) syscallOnPath(syscallNumber('newfstatat'), file, '', status, AT_EMPTY_PATH, null);
  else syscallOnPath(syscallNumber('statx'), file, '', BigInt(AT_EMPTY_PATH), mask, status);
  return status;
}

function typeOf(file: number): number {
  return statusOf(file, STATX_TYPE).readUInt16LE(STATX_MODE_AT) & S_IFMT;
}

function tellStatus(call: PathCall, flags: number, answerAddress: bigint, mask?: number): number {
  const [folder, address] = call.args;
  const isOfDescriptor = flags & AT_EMPTY_PATH && (address === 0n || textAt(call.memory, address, 1) === '');
  const place: Place | number = isOfDescriptor
    ? { path: descriptorPath(call, int(folder)), kind: 'descriptor' }
    : placeOf(call, !(flags & AT_SYMLINK_NOFOLLOW));
  const result = withFile(place, (file) => reply(call, answerAddress, statusOf(file, mask)));
  return result >= 0 ? 0 : isOfDescriptor ? -ERRNO.EBADF : result;
}

function tellAccess(call: PathCall): number {
  return withFile(placeOf(call, true), (file) => access(`/proc/self/fd/${file}`, int(call.args[2])) && -errno());
}

function tellLink(call: PathCall): number {
  const place = placeOf(call, false);
  if (typeof place === 'number') return -place;
  if (place.kind === 'absent') return -ERRNO.ENOENT;
  const roomBytes = int(call.args[3]);
  if (place.linkTarget === undefined || roomBytes <= 0) return -ERRNO.EINVAL;
  return reply(call, call.args[2], Buffer.from(place.linkTarget.slice(0, roomBytes), 'latin1'));
}

function reopen(file: number, flags: number): number {
  return openat(AT_FDCWD, cPath(`/proc/self/fd/${file}`), O_CLOEXEC | O_NOCTTY | flags);
}

function open(call: PathCall, flags: number): Answer {
  const place = placeOf(call, !(flags & O_NOFOLLOW));
  if (flags & (O_ACCMODE | O_CREAT | O_TRUNC | O_PATH)) return proceedTo(place);
  return withFile(place, (named, found): Answer => {
    if (found.kind !== 'plain' || ![S_IFREG, S_IFDIR].includes(typeOf(named))) return 'recheck';
    if (!call.tree.isReadable(found)) return -ERRNO.EACCES;
    const file = reopen(named, flags & (O_DIRECTORY | O_NONBLOCK));
    return file < 0 ? -errno() : { file };
  });
}

function start(call: PathCall, place: Place | number, depth: number = 0): Answer {
  if (depth > MAX_INTERPRETER_DEPTH) return -ERRNO.ELOOP;
  return withFile(place, (named): Answer => {
    const file = typeOf(named) === S_IFREG ? reopen(named, 0) : -1;
    if (file < 0) return -ERRNO.EACCES;
    try {
      const places = interpretersOf(file).map((path) => call.tree.find(call, AT_FDCWD, path, true));
      return places.map((next) => start(call, next, depth + 1)).find((answer) => answer !== 'recheck') ?? 'recheck';
    } finally {
      close(file);
    }
  });
}

function proceedTo(...places: (Place | number)[]): Answer {
  const error = places.find((place) => typeof place === 'number');
  return error === undefined ? 'recheck' : -error;
}

type Handler = (call: PathCall) => Answer;

const enter: Handler = (call) => proceedTo(placeOf(call, true));
const changeName: Handler = (call) => proceedTo(placeOf(call, false));
const move: Handler = (call) => proceedTo(placeOf(call, false), placeOf(call, false, 2));
const link: Handler = (call) =>
  proceedTo(placeOf(call, !!(int(call.args[4]) & AT_SYMLINK_FOLLOW)), placeOf(call, false, 2));
const openByFlags: Handler = (call) => open(call, int(call.args[2]));

/** For a call that names no folder. `rearrange` gives the other arguments of its `at` form. */
function fromWorkingFolder(
  handler: Handler,
  rearrange = (args: readonly bigint[]): readonly bigint[] => args,
): Handler {
  return (call) => handler({ ...call, args: [BigInt(AT_FDCWD), ...rearrange(call.args)] });
}

const enterHere: Handler = fromWorkingFolder(enter);
const twoPaths = ([first, second]: readonly bigint[]): bigint[] => [first, BigInt(AT_FDCWD), second, 0n];

export type Handlers = Readonly<Partial<Record<SyscallName, Handler>>>;

/** A source can make its compiler look for any file, but runs no code there. So these calls are all that it steers. */
const COMPILER_CALLS: Handlers = {
  openat: enter,
  open: enterHere,
  newfstatat: enter,
  statx: enter,
  stat: enterHere,
  lstat: enterHere,
  faccessat: enter,
  faccessat2: enter,
  access: enterHere,
};

/** seccomp.ts refuses every other call that takes a path. */
const PROGRAM_CALLS: Handlers = {
  newfstatat: (call) => tellStatus(call, int(call.args[3]), call.args[2]),
  statx: (call) => tellStatus(call, int(call.args[2]), call.args[4], int(call.args[3])),
  stat: fromWorkingFolder((call) => tellStatus(call, 0, call.args[2])),
  lstat: fromWorkingFolder((call) => tellStatus(call, AT_SYMLINK_NOFOLLOW, call.args[2])),
  faccessat: tellAccess,
  access: fromWorkingFolder(tellAccess),
  readlinkat: tellLink,
  readlink: fromWorkingFolder(tellLink),
  openat: openByFlags,
  open: fromWorkingFolder(openByFlags),
  creat: enterHere,
  execve: fromWorkingFolder((call) => start(call, placeOf(call, true))),
  chdir: enterHere,
  statfs: enterHere,
  mkdirat: changeName,
  mkdir: fromWorkingFolder(changeName),
  unlinkat: changeName,
  unlink: fromWorkingFolder(changeName),
  rmdir: fromWorkingFolder(changeName),
  symlinkat: (call) => proceedTo(placeOf(call, false, 1)),
  symlink: fromWorkingFolder(changeName, (args) => args.slice(1)),
  renameat: move,
  renameat2: move,
  rename: fromWorkingFolder(move, twoPaths),
  linkat: link,
  link: fromWorkingFolder(link, twoPaths),
};

/** Whom paths are hidden from. */
export type Seeker = 'program' | 'compiler';

export const PATH_CALLS: Readonly<Record<Seeker, Handlers>> = { program: PROGRAM_CALLS, compiler: COMPILER_CALLS };
