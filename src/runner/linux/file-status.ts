// Landlock guards what is in a file, but anyone may ask for its size, and the size of an answer often gives it away.
// So where a program can have no file tree of its own, the judge makes a submission's `stat` calls itself, and blanks the
// size of whatever the program may not read.
// To let a call proceed after a look at its path would not do, since another thread can change the path meanwhile.
import { readlinkSync, writeSync } from 'node:fs';
import { close, ERRNO, errno, openat, syscallOnPath } from './libc.ts';
import { textAt } from './served-files.ts';
import { syscallNumber } from './syscall-numbers.ts';

const [AT_FDCWD, AT_SYMLINK_NOFOLLOW, AT_EMPTY_PATH] = [-100, 0x100, 0x1000];
const O_PATH_CLOEXEC = 0o12000000;
const O_NOFOLLOW = process.arch === 'x64' ? 0o400000 : 0o100000;
const MAX_PATH_BYTES = 4096;
/** Of struct stat and struct statx: their lengths, and where they hold a file's size and its blocks. */
const STAT = { bytes: process.arch === 'x64' ? 144 : 128, sizeOffsets: [48, 64] };
const STATX = { bytes: 256, sizeOffsets: [40, 48] };
const STREAMS = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

interface Question {
  readonly folder: number;
  readonly pathAddress: bigint;
  readonly flags: number;
  readonly answerAddress: bigint;
  /** Only for statx. */
  readonly mask?: number;
}

/** Undefined for any other call. */
export function statusQuestion(call: number, args: BigUint64Array): Question | undefined {
  const int = (index: number): number => Number(BigInt.asIntN(32, args[index]));
  if (call === syscallNumber('newfstatat')) {
    return { folder: int(0), pathAddress: args[1], answerAddress: args[2], flags: int(3) };
  }
  if (call === syscallNumber('statx')) {
    return { folder: int(0), pathAddress: args[1], flags: int(2), mask: int(3), answerAddress: args[4] };
  }
  if (call !== syscallNumber('stat') && call !== syscallNumber('lstat')) return undefined;
  const flags = call === syscallNumber('lstat') ? AT_SYMLINK_NOFOLLOW : 0;
  return { folder: AT_FDCWD, pathAddress: args[0], answerAddress: args[1], flags };
}

/** The descriptor of the program's that the question is about, if it is about one. */
function ownDescriptor(path: string, { folder, flags }: Question): number | undefined {
  if (path === '') return folder;
  if (flags & AT_SYMLINK_NOFOLLOW) return undefined;
  const [, number] = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path) ?? [];
  return STREAMS.includes(path) ? STREAMS.indexOf(path) : number === undefined ? undefined : Number(number);
}

/** Returns what the call is to return. `memory` is the thread's, open for writing. */
export function answerStatus(thread: number, memory: number, question: Question, visible: readonly string[]): number {
  const { folder, pathAddress, flags, mask } = question;
  const path = pathAddress === 0n ? '' : textAt(memory, pathAddress, MAX_PATH_BYTES);
  if (path === '' && !(flags & AT_EMPTY_PATH)) return -ERRNO.ENOENT;
  const own = ownDescriptor(path, question);
  const entryOf = (descriptor: number): string =>
    `/proc/${thread}/${descriptor === AT_FDCWD ? 'cwd' : `fd/${descriptor}`}`;
  const named = path.startsWith('/')
    ? path.replace(/^\/proc\/self\//, `/proc/${thread}/`)
    : `${entryOf(folder)}/${path}`;
  const follows = own !== undefined || !(flags & AT_SYMLINK_NOFOLLOW);
  const name = Buffer.from(`${own === undefined ? named : entryOf(own)}\0`, 'latin1');
  const file = openat(AT_FDCWD, name, O_PATH_CLOEXEC | (follows ? 0 : O_NOFOLLOW));
  if (file < 0) return path === '' ? -ERRNO.EBADF : -errno();
  try {
    const layout = mask === undefined ? STAT : STATX;
    const answer = Buffer.alloc(layout.bytes);
    const result =
      mask === undefined
        ? syscallOnPath(syscallNumber('newfstatat'), file, '', answer, AT_EMPTY_PATH, null)
        : syscallOnPath(syscallNumber('statx'), file, '', BigInt(AT_EMPTY_PATH), mask, answer);
    if (result < 0) return -errno();
    if (own === undefined) {
      const real = `${readlinkSync(`/proc/self/fd/${file}`)}/`;
      const isVisible = visible.some((start) => real.startsWith(`${start}/`));
      if (!isVisible) for (const offset of layout.sizeOffsets) answer.fill(0, offset, offset + 8);
    }
    writeSync(memory, answer, 0, answer.length, Number(question.answerAddress));
    return 0;
  } finally {
    close(file);
  }
}
