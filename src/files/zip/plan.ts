import { posix } from 'node:path';
import { type Entry, validateFileName } from 'yauzl';
import { UsageError } from '../../core/errors.ts';
import type { Pacer } from '../../core/pace.ts';
import { formatSize, GIB } from '../../core/units.ts';
import { checkTreeLimits, isSystemLitter } from '../walk.ts';
import type { ZipArchive } from './archive.ts';

const MAX_UNPACKED_BYTES = 4 * GIB;
const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

export interface PlannedFile {
  /** Relative, with forward slashes and no `.` or `..` in it. */
  readonly name: string;
  readonly entry: Entry;
  readonly isLink: boolean;
  readonly isExecutable: boolean;
}

interface ZipPlan {
  /** Each after the one that holds it. */
  readonly folders: string[];
  readonly files: PlannedFile[];
  /** The deepest folder that holds every file, or `.`. */
  readonly wrapper: string;
}

/** Lists what to unpack, and refuses a zip that is too big or that cannot be unpacked before anything is written. */
export async function planUnpacking(path: string, archive: ZipArchive, pacer: Pacer): Promise<ZipPlan> {
  checkTreeLimits(path, archive.entryCount, 0);
  const folders = new Set<string>();
  const files: PlannedFile[] = [];
  let totalBytes = 0;
  for await (const entry of archive.entries()) {
    await pacer.pause();
    const storedName = archive.nameOf(entry);
    if (validateFileName(storedName)) throw new UsageError(`${path}: the entry ${storedName} lies outside the zip`);
    const parts = localName(storedName)
      .split('/')
      .filter((part) => part !== '' && part !== '.');
    if (storedName.endsWith('/') || parts.length === 0 || parts.some(isSystemLitter)) continue;
    checkTreeLimits(path, folders.size + files.length + 1, parts.length - 1);
    for (let depth = 1; depth < parts.length; depth++) folders.add(parts.slice(0, depth).join('/'));
    files.push(planFile(path, parts.join('/'), entry));
    totalBytes += entry.uncompressedSize;
    if (totalBytes > MAX_UNPACKED_BYTES) {
      throw new UsageError(`${path} unpacks to more than ${formatSize(MAX_UNPACKED_BYTES)}; unpack it yourself`);
    }
  }
  return { folders: [...folders], files, wrapper: commonFolder(files) };
}

/** Windows forbids these in a name, and with a colon would hide the file inside another. */
function localName(name: string): string {
  return process.platform === 'win32' ? name.replace(/[<>:"|?*\p{Cc}]/gu, '_') : name;
}

function planFile(path: string, name: string, entry: Entry): PlannedFile {
  if (entry.isEncrypted()) throw new UsageError(`${path} is encrypted; unpack it with its password first`);
  if (!entry.canDecodeFileData()) {
    throw new UsageError(
      `${path}/${name} is compressed with method ${entry.compressionMethod}, not Deflate; unpack the zip yourself`,
    );
  }
  const unixMode = entry.externalFileAttributes >>> 16;
  return { name, entry, isLink: (unixMode & FILE_TYPE_BITS) === SYMBOLIC_LINK, isExecutable: (unixMode & 0o100) !== 0 };
}

function commonFolder(files: PlannedFile[]): string {
  let folder = posix.dirname(files[0]?.name ?? '.');
  for (const { name } of files) {
    while (folder !== '.' && !name.startsWith(`${folder}/`)) folder = posix.dirname(folder);
  }
  return folder;
}
