// The zip's comment, which ends the file, is the digest of all before it. That shows a zip to be an unchanged export.

import {
  appendFileSync,
  closeSync,
  createWriteStream,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type ByteSource, copiedChunks, descriptorBytes } from '../../core/bytes.ts';
import { sha256Of } from '../../core/digest.ts';
import { UsageError } from '../../core/errors.ts';
import type { WorkOptions } from '../../core/events.ts';
import { renamePatiently } from '../patiently.ts';
import { partialPathFor } from '../put-file.ts';
import { removePath } from '../remove.ts';

const COMMENT_START = 'tilejudge export, formatVersion 1, sha256 ';
const DIGEST_LENGTH = 64;

/** The digest that a file ends in, and the one that it should end in. */
function sealOf(path: string): { written: string; due: string } {
  const bodyBytes = Math.max(0, statSync(path).size - DIGEST_LENGTH);
  const descriptor = openSync(path, 'r');
  try {
    const tail = Buffer.alloc(DIGEST_LENGTH);
    readSync(descriptor, tail, 0, DIGEST_LENGTH, bodyBytes);
    return { written: tail.toString(), due: sha256Of(descriptorBytes(descriptor, bodyBytes)) };
  } finally {
    closeSync(descriptor);
  }
}

function refuseForeign(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const seal = stats?.isFile() ? sealOf(path) : undefined;
  if (!stats || (seal && seal.written === seal.due)) return;
  throw new UsageError(
    `nothing was written: ${path} is not as tilejudge export left it; move it away or choose another --out`,
  );
}

/** Every folder above any of the files, each after its parent. */
function foldersOf(names: Iterable<string>): Set<string> {
  return new Set([...names].flatMap((name) => Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index))));
}

export async function writeZip(
  path: string,
  files: ReadonlyMap<string, ByteSource>,
  { signal, onEvent }: WorkOptions,
): Promise<void> {
  refuseForeign(path);
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  // A zip stores local time, so this is the same in every time zone.
  const entry = { mtime: new Date(2000, 0, 1, 12), forceDosTimestamp: true, mode: 0o100644 };
  // DOMjudge finds a submission of several files only by the entry of its folder.
  for (const folder of foldersOf(files.keys())) zip.addEmptyDirectory(folder, { ...entry, mode: 0o40755 });
  for (const [done, [name, content]] of [...files].entries()) {
    zip.addReadStreamLazy(name, entry, (give) => {
      onEvent?.({ type: 'progress', label: 'Writing', done, total: files.size });
      give(null, Readable.from(copiedChunks(content)).on('error', fail));
    });
  }
  zip.end({ comment: COMMENT_START + ' '.repeat(DIGEST_LENGTH), forceZip64Format: false });
  mkdirSync(dirname(path), { recursive: true });
  const partial = partialPathFor(path);
  try {
    await pipeline(output, createWriteStream('', { fd: openSync(partial, 'wx') }), { signal });
    const { due } = sealOf(partial);
    truncateSync(partial, statSync(partial).size - DIGEST_LENGTH);
    appendFileSync(partial, due);
    renamePatiently(partial, path);
  } catch (error) {
    removePath(partial);
    signal?.throwIfAborted();
    throw error;
  }
}
