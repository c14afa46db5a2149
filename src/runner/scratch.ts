import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { type ByteSource, descriptorBytes } from '../core/bytes.ts';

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
      const descriptor = fs.openSync(path, 'r');
      try {
        yield* descriptorBytes(descriptor, sizeBytes);
      } finally {
        fs.closeSync(descriptor);
      }
    },
  };
}

export function removeTree(path: string): void {
  try {
    fs.rmSync(path, { recursive: true, force: true, maxRetries: process.platform === 'win32' ? 5 : 0 });
  } catch (error) {
    if (process.platform === 'win32') throw error;
    // A program can leave folders with no permissions, or nested past PATH_MAX. These tools cope with both.
    execFileSync('/bin/sh', ['-c', '[ -L "$1" ] || chmod -R u+rwx "$1"; rm -rf "$1"', 'sh', path], { stdio: 'ignore' });
  }
}

/** The working folder of a box. It is emptied rather than replaced, because the sandbox's rules name its inode. */
export class WorkingFolder {
  readonly path: string;
  #suppliedBytes = 0;
  #knownEmpty = true;

  constructor(path: string) {
    this.path = path;
    fs.mkdirSync(path, { mode: 0o700 });
  }

  reset(files: ReadonlyMap<string, ByteSource> | undefined): void {
    if (!this.#knownEmpty) for (const name of this.#entries(Buffer.from(this.path))) this.#remove(name);
    this.#knownEmpty = false;
    this.#suppliedBytes = 0;
    for (const [name, source] of files ?? []) this.#suppliedBytes += createFile(join(this.path, name), source);
  }

  /** Whether the program has written more than `limitBytes`. `ended` says that it can write no more. */
  overflows(limitBytes: number, ended: boolean): boolean {
    const pending = this.#entries(Buffer.from(this.path));
    this.#knownEmpty = ended && pending.length === 0;
    let spareBytes = limitBytes + this.#suppliedBytes;
    for (const path of pending) {
      if (pending.length > MAX_ENTRIES) return true;
      try {
        const stats = fs.lstatSync(path);
        if (!stats.isDirectory()) spareBytes -= stats.size;
        else for (const entry of this.#entries(path)) pending.push(entry);
      } catch {
        // The program removed it meanwhile.
      }
    }
    return spareBytes < 0;
  }

  // Buffers, because a program may choose names that are not UTF-8.
  #entries(folder: Buffer): Buffer[] {
    return fs.readdirSync(folder, 'buffer').map((name) => Buffer.concat([folder, Buffer.from('/'), name]));
  }

  #remove(path: Buffer): void {
    // Moved out first, under a name that can be passed to a tool.
    const discarded = `${this.path}.discarded`;
    if (process.platform !== 'win32' && fs.lstatSync(path).isDirectory()) fs.chmodSync(path, 0o700);
    fs.renameSync(path, discarded);
    removeTree(discarded);
  }
}

/** The whole environment of a run: nothing of the judge's, so no secret of its user or of CI. */
export function runEnvironment(env: Readonly<Record<string, string>>, folder: string): Record<string, string> {
  return { LANG: 'C.UTF-8', ONLINE_JUDGE: '1', HOME: folder, TMPDIR: folder, ...env };
}
