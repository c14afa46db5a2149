// A report replaces an earlier one only if that is as tilejudge left it. A CSV has no room for a digest of itself, so
// the cache keeps a record for each path.

import {
  accessSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readText, textBytes } from '../core/bytes.ts';
import { digestOf, sha256Of } from '../core/digest.ts';
import { UsageError, unwritable } from '../core/errors.ts';
import { someOf } from '../core/units.ts';
import { fileBytes } from '../files/file-bytes.ts';
import { cachePath, isFolder, nearestExisting } from '../files/paths.ts';
import { replaceFile } from '../files/put-file.ts';
import { removePath } from '../files/remove.ts';
import { say } from '../report/say.ts';

const SIGNATURE_WITHIN_BYTES = 512;

interface Written {
  readonly digest: string;
  /** Whose rows it holds, where it is a scoreboard. */
  readonly names: readonly string[];
}

export type ReportWriter = (content: string, names?: readonly string[]) => Promise<void>;

function readRecord(recordPath: string): Written | undefined {
  try {
    const { digest, names } = JSON.parse(readFileSync(recordPath, 'utf8'));
    return typeof digest === 'string' && Array.isArray(names) ? { digest, names } : undefined;
  } catch {
    return undefined;
  }
}

function writeRecord(recordPath: string, record: Written): void {
  try {
    removePath(recordPath);
    mkdirSync(dirname(recordPath), { recursive: true });
    replaceFile(recordPath, textBytes(JSON.stringify(record)));
  } catch {
    // Without a record, the next report keeps a copy of this one.
  }
}

/** For a report that nothing is known of, as after the cache was emptied. It may hold the user's edits. */
function keepCopy(path: string): void {
  let copyPath = `${path}.bak`;
  for (let number = 2; existsSync(copyPath); number++) copyPath = `${path}.${number}.bak`;
  copyFileSync(path, copyPath, constants.COPYFILE_EXCL);
  say(`The earlier ${path} is kept as ${copyPath}.`);
}

/** It need not exist yet, and is not made: the work may still refuse it, as a contestant's. */
export function requireWritableFolder(folder: string): void {
  const existing = nearestExisting(folder);
  if (!isFolder(existing)) throw new UsageError(`cannot write in ${folder}: ${existing} is no folder`, 'file', folder);
  accessSync(existing, constants.W_OK);
}

/** Checks that a report may be written to `path`, and returns the function that writes it. Ours start with a signature. */
export function claimReportFile(path: string, ...signatures: readonly string[]): ReportWriter {
  const recordPath = cachePath('reports', digestOf(resolve(path)));
  const refusal = (cause: string): UsageError =>
    new UsageError(`cannot write ${path}: ${cause}; move it away or choose another name`, 'file', path);

  function examine(names?: readonly string[]): 'free' | 'stream' | 'unknown' {
    if (isFolder(path)) throw new UsageError(`cannot write ${path}: it is a folder`, 'file', path);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats) accessSync(path, constants.W_OK);
    else requireWritableFolder(dirname(path));
    if (stats && !stats.isFile()) return 'stream';
    // On Windows this fails for a scoreboard that is open in Excel, and does so before the judging.
    if (stats) closeSync(openSync(path, 'r+'));
    if (!stats?.size) return 'free';
    const start = readText(fileBytes(path), SIGNATURE_WITHIN_BYTES);
    if (!signatures.some((signature) => start.includes(signature))) {
      throw refusal('it exists, and is not such a report of tilejudge');
    }
    const record = readRecord(recordPath);
    if (!record) return 'unknown';
    if (record.digest !== sha256Of(fileBytes(path))) throw refusal('it has changed since tilejudge wrote it');
    const judged = new Set(names ?? record.names);
    const lost = record.names.length > 1 ? record.names.filter((name) => !judged.has(name)) : [];
    if (lost.length > 0) throw refusal(`it has rows for ${someOf(lost)}, which this run did not judge`);
    return 'free';
  }

  try {
    examine();
  } catch (error) {
    throw unwritable(path, error);
  }
  return async (content, names = []) => {
    try {
      const state = examine(names);
      if (state === 'stream') return writeFileSync(path, content);
      if (state === 'unknown') keepCopy(path);
      mkdirSync(dirname(path), { recursive: true });
      (await import('write-file-atomic')).default.sync(path, content);
      writeRecord(recordPath, { digest: sha256Of(textBytes(content)), names });
    } catch (error) {
      throw unwritable(path, error);
    }
  };
}
