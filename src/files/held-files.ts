// Windows cannot hide a file from one of its owner's programs, but it lets a file be opened to the exclusion of all
// others. That changes nothing on disk, and ends with the judge. The judge itself reads through what it holds.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ByteSource } from '../core/bytes.ts';
import { type LockedFile, lockFile } from './locked-file.ts';

interface HeldFile extends LockedFile {
  readonly key: string;
  readonly identity: string | undefined;
  holderCount: number;
}

const held = new Map<string, HeldFile>();
/** Set while `filesBehind` finds out which files a source reads. */
let onRead: ((path: string) => void) | undefined;

const keyOf = (path: string): string => resolve(path).toLowerCase();

/** Alike for all of a file's names. Some drives give files no number, and ReFS may give two the same. */
function identityOf(path: string): string | undefined {
  try {
    const { dev, ino, size, mtimeNs } = statSync(path, { bigint: true });
    return ino === 0n ? undefined : [dev, ino, size, mtimeNs].join();
  } catch {
    return undefined;
  }
}

/** What to read a file through, if it is held. */
export function heldFile(path: string): LockedFile | undefined {
  onRead?.(path);
  return held.size === 0 ? undefined : held.get(keyOf(path));
}

/** For a file that would not open: a link may lead to one that is held under another name. */
export function heldUnderOtherName(path: string): HeldFile | undefined {
  const identity = held.size > 0 && identityOf(path);
  return identity ? [...held.values()].find((file) => file.identity === identity) : undefined;
}

/** Undefined if another program has it open. */
function newlyHeld(path: string): HeldFile | undefined {
  try {
    const file = { identity: identityOf(path), key: keyOf(path), holderCount: 0, ...lockFile(path) };
    held.set(file.key, file);
    return file;
  } catch {
    return heldUnderOtherName(path);
  }
}

function hold(path: string): HeldFile | undefined {
  const file = held.get(keyOf(path)) ?? newlyHeld(path);
  if (file) file.holderCount++;
  return file;
}

function release(file: HeldFile): void {
  if (--file.holderCount > 0) return;
  held.delete(file.key);
  file.close();
}

function filesBehind(sources: readonly ByteSource[]): string[] {
  const paths = new Set<string>();
  onRead = (path) => paths.add(path);
  try {
    for (const source of sources) source[Symbol.iterator]().next();
  } finally {
    onRead = undefined;
  }
  return [...paths];
}

/** On Windows only. No other process can open the files that these sources read, until the work is done. */
export async function whileHolding<Result>(
  sources: readonly ByteSource[],
  work: (unheldPaths: readonly string[]) => Promise<Result>,
): Promise<Result> {
  const paths = filesBehind(sources);
  const files = paths.map(hold);
  try {
    return await work(paths.filter((_, index) => !files[index]));
  } finally {
    for (const file of files) if (file) release(file);
  }
}
