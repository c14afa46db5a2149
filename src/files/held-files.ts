// Windows cannot hide a file from one of its owner's programs, but it lets a file be opened to the exclusion of all
// others. That changes nothing on disk, and ends with the judge. The judge itself reads through what it holds.
import { closeSync, openSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ByteSource } from '../core/bytes.ts';

/** libuv's flag for reading with no sharing, on Windows. */
const UV_FS_O_EXLOCK = 0x1000_0000;
/** Half of what a process can have open there. */
const MAX_HELD_FILES = 4096;

const held = new Map<string, { readonly descriptor: number; holderCount: number }>();
/** Set while `filesBehind` finds out which files a source reads. */
let onRead: ((path: string) => void) | undefined;

const keyOf = (path: string): string => resolve(path).toLowerCase();

/** The descriptor to read a file through, if it is held. */
export function heldDescriptor(path: string): number | undefined {
  onRead?.(path);
  return held.size === 0 ? undefined : held.get(keyOf(path))?.descriptor;
}

function hold(path: string): boolean {
  try {
    if (!held.has(keyOf(path)) && held.size < MAX_HELD_FILES)
      held.set(keyOf(path), { descriptor: openSync(path, UV_FS_O_EXLOCK), holderCount: 0 });
  } catch {
    // Another program has it open.
  }
  const file = held.get(keyOf(path));
  if (file) file.holderCount++;
  return file !== undefined;
}

function release(path: string): void {
  const file = held.get(keyOf(path));
  if (!file || --file.holderCount > 0) return;
  held.delete(keyOf(path));
  closeSync(file.descriptor);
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
  const heldPaths = new Set(paths.filter(hold));
  try {
    return await work(paths.filter((path) => !heldPaths.has(path)));
  } finally {
    for (const path of heldPaths) release(path);
  }
}
