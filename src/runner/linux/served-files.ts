// Files that a confined program may have, but that Landlock cannot name. The judge opens them, and the gate hands them over.
import { constants, openSync, readSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from '../runner.ts';
import { getpgid } from './libc.ts';
import { processOfThread } from './proc.ts';

/** Nothing that leads out of the process, such as `root`, `cwd` or the entries of `fd`, and not its `mem`. */
export const OWN_FILES: readonly string[] =
  'stat statm status maps smaps smaps_rollup cmdline comm environ auxv limits io schedstat task fd'.split(' ');
const OWN_ENTRY = new RegExp(`^/proc/(self|thread-self|\\d+)((?:/task/\\d+)?(?:/(?:${OWN_FILES.join('|')}))?)/?$`);
const MAX_PATH_BYTES = 80;

/** The C library itself holds the names that are left out, and does without them. */
const NAMES_OWN_ENTRY = /^\/proc\/(self(?!\/(exe|fd|maps|loginuid|task\/%))|thread-self|[%${"'\0])/;
/** Sanitizers and Node's `process.memoryUsage` read it on the program's behalf. */
const READS_OWN_ENTRY = ['san.so', 'memoryUsage'];

/** The search takes a millisecond, and each box of a program asks. */
const needsShown = new WeakMap<object, boolean>();

/** Serving /proc sends every `open` through the judge, so it is kept for programs that show a need for it. */
export function readsOwnProc({ files, readsOwnProc }: Command): boolean {
  if (readsOwnProc !== undefined || !files) return readsOwnProc ?? false;
  const isShown = needsShown.get(files) ?? showsNeed(files);
  needsShown.set(files, isShown);
  return isShown;
}

function showsNeed(files: ReadonlyMap<string, Uint8Array>): boolean {
  for (const file of files.values()) {
    const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
    if (READS_OWN_ENTRY.some((word) => bytes.includes(word))) return true;
    for (let at = bytes.indexOf('/proc/'); at >= 0; at = bytes.indexOf('/proc/', at + 1)) {
      if (NAMES_OWN_ENTRY.test(bytes.toString('latin1', at, at + MAX_PATH_BYTES))) return true;
    }
  }
  return false;
}

/** For `tmpfile`, which asks for one in /tmp whatever TMPDIR says. Without one, the kernel gives an error of its own. */
export function openUnnamedFile(folder: string): number | undefined {
  const path = join(folder, 'unnamed');
  try {
    const descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return descriptor;
  } catch {
    return undefined;
  }
}

/** A C string in a program's memory, with a character for each byte. */
export function textAt(memory: number, address: bigint, maxBytes: number): string {
  const bytes = Buffer.allocUnsafe(maxBytes);
  const read = bytes.subarray(0, readSync(memory, bytes, 0, maxBytes, address));
  return read.toString('latin1', 0, read.includes(0) ? read.indexOf(0) : read.length);
}

/**
 * Opens the path at `address` in a thread's memory, if it is in the /proc entry of a process in `group`. The program
 * may change the path meanwhile, to no gain: what is opened is the judge's copy.
 */
export function openOwnProc(thread: number, memory: number, address: bigint, group: number): number | undefined {
  const [, owner, entry] = OWN_ENTRY.exec(textAt(memory, address, MAX_PATH_BYTES)) ?? [];
  if (owner === undefined) return undefined;
  const pid = owner === 'self' ? processOfThread(thread) : owner === 'thread-self' ? thread : Number(owner);
  if (!(pid > 0 && pid < 2 ** 31 && getpgid(pid) === group)) return undefined;
  return openSync(`/proc/${pid}${entry}`, constants.O_RDONLY);
}
