import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { type ByteSource, descriptorBytes } from '../core/bytes.ts';
import { patiently } from '../files/patiently.ts';
import { removePath } from '../files/remove.ts';

/** More entries than this in a working folder count as a flood of output. */
const MAX_ENTRIES = 10_000;

/** Writes `source` at the start of an open file, and returns its size in bytes. */
export function writeBytes(descriptor: number, source: ByteSource): number {
  let position = 0;
  for (const chunk of source) {
    for (let offset = 0; offset < chunk.length; ) {
      offset += fs.writeSync(descriptor, chunk, offset, chunk.length - offset, position + offset);
    }
    position += chunk.length;
  }
  return position;
}

/** Creates a file that must not exist yet, and returns its size in bytes. */
export function createFile(path: string, source: ByteSource, mode?: number): number {
  fs.mkdirSync(dirname(path), { recursive: true });
  const descriptor = fs.openSync(path, 'wx', mode);
  try {
    return writeBytes(descriptor, source);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A file that a program left behind. A link could point at the answers and a FIFO would block, so neither counts. */
export function leftFile(path: string): ByteSource | undefined {
  let sizeBytes: number;
  try {
    const stats = fs.lstatSync(path);
    if (!stats.isFile()) return undefined;
    fs.accessSync(path, fs.constants.R_OK);
    sizeBytes = stats.size;
  } catch {
    return undefined;
  }
  return {
    *[Symbol.iterator](): Iterator<Uint8Array> {
      const descriptor = patiently(() => fs.openSync(path, 'r'));
      try {
        yield* descriptorBytes(descriptor, sizeBytes);
      } finally {
        fs.closeSync(descriptor);
      }
    },
  };
}

// Buffers, because a program may choose names that are not UTF-8.
export function entriesOf(folder: Buffer): Buffer[] {
  return fs.readdirSync(folder, 'buffer').map((name) => Buffer.concat([folder, Buffer.from('/'), name]));
}

/** The size of all files in a folder, or infinity for too many. Undefined if it is empty. */
export function folderBytes(folder: string): number | undefined {
  const pending: Buffer[] = [Buffer.from(folder)];
  let totalBytes = 0;
  for (const path of pending) {
    if (pending.length > MAX_ENTRIES) return Number.POSITIVE_INFINITY;
    try {
      const stats = fs.lstatSync(path);
      if (stats.isDirectory()) for (const entry of entriesOf(path)) pending.push(entry);
      else totalBytes += stats.size;
    } catch {
      // The program removed it meanwhile.
    }
  }
  return pending.length > 1 ? totalBytes : undefined;
}

export function removeTree(path: string): void {
  try {
    removePath(path);
  } catch (error) {
    if (process.platform === 'win32') throw error;
    // A program can leave folders with no permissions, or nested past PATH_MAX. These tools cope with both.
    // Loaded here, since it brings the network modules along, at 4 ms.
    const { execFileSync } = process.getBuiltinModule('node:child_process');
    execFileSync('/bin/sh', ['-c', '[ -L "$1" ] || chmod -R u+rwx "$1"; rm -rf "$1"', 'sh', path], { stdio: 'ignore' });
  }
}
