// To start a file, the kernel may open another that it names: a script's interpreter, or a program's dynamic loader.
import { readSync } from 'node:fs';
import { MAX_PATH_BYTES } from './shown-tree.ts';

/** All of a script that the kernel reads. */
const HEAD_BYTES = 256;
const PT_INTERP = 3;
/** Offsets in an ELF header and in an entry of its program table. The kernel goes by the entries' size, not by the class. */
const LAYOUTS = [
  { wordBytes: 8, tableAt: 32, entrySizeAt: 54, entryBytes: 56, segmentAt: 8 },
  { wordBytes: 4, tableAt: 28, entrySizeAt: 42, entryBytes: 32, segmentAt: 4 },
];

/** Filled with zeros past the file's end. */
function bytesAt(file: number, position: bigint, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  readSync(file, bytes, 0, length, position);
  return bytes;
}

/** The paths that an open file names, with a character for each byte. Throws if it cannot be read. */
export function interpretersOf(file: number): string[] {
  const head = bytesAt(file, 0n, HEAD_BYTES);
  const text = head.toString('latin1');
  if (!text.startsWith('\x7fELF')) return /^#![ \t]*([^ \t\n\0]+)/.exec(text)?.slice(1) ?? [];
  return LAYOUTS.flatMap(({ wordBytes, tableAt, entrySizeAt, entryBytes, segmentAt }) => {
    if (head.readUInt16LE(entrySizeAt) !== entryBytes) return [];
    const word = (bytes: Buffer, at: number): bigint =>
      wordBytes === 8 ? bytes.readBigUInt64LE(at) : BigInt(bytes.readUInt32LE(at));
    const table = bytesAt(file, word(head, tableAt), entryBytes * head.readUInt16LE(entrySizeAt + 2));
    for (let at = 0; at < table.length; at += entryBytes) {
      if (table.readUInt32LE(at) !== PT_INTERP) continue;
      const name = bytesAt(file, word(table, at + segmentAt), MAX_PATH_BYTES);
      return name.toString('latin1').split('\0', 1);
    }
    return [];
  });
}
