import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { UsageError, unreadable } from '../core/errors.ts';
import { shownPath } from '../core/shown-path.ts';
import { formatCount } from '../core/units.ts';
import { realPath } from './real-path.ts';

/** Room for an input and an answer for each of the 181,440 boards. */
const MAX_ENTRIES = 500_000;
const MAX_DEPTH = 32;
const LITTER = /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN)$/is;

export interface FoundFile {
  /** Relative to the folder, with forward slashes. */
  readonly path: string;
  /** False for a pipe, a device, or a link that is broken or not followed. */
  readonly isRegular: boolean;
}

export interface Walk {
  /** Default: true, unless a link leads back up. */
  readonly followsLinks?: boolean;
  /** Names to pass over, besides hidden ones and litter. */
  readonly skipped?: RegExp;
  readonly maxEntries?: number;
}

/** Whether this is the name of a file or folder that an operating system adds on its own. */
export function isSystemLitter(name: string): boolean {
  return LITTER.test(name);
}

/** Refuses a folder or a zip with too many files and folders, or with folders nested too deeply. */
export function checkTreeLimits(path: string, entries: number, depth: number, maxEntries: number = MAX_ENTRIES): void {
  const refusal = (cause: string): UsageError => new UsageError(`${shownPath(path)} ${cause}`, 'file', path);
  if (entries > maxEntries) throw refusal(`holds more than ${formatCount(maxEntries)} files and folders`);
  if (depth > MAX_DEPTH) throw refusal(`has folders nested more than ${MAX_DEPTH} deep`);
}

/** What lies directly in a folder, except hidden entries and litter. */
export function entriesOf(folder: string, skipped?: RegExp): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(
      ({ name }) => !(name.startsWith('.') || isSystemLitter(name) || skipped?.test(name)),
    );
  } catch (error) {
    throw unreadable(folder, error);
  }
}

/** Every file under a folder, except hidden ones and litter. */
export function listFiles(folder: string, { followsLinks = true, skipped, maxEntries }: Walk = {}): FoundFile[] {
  const files: FoundFile[] = [];
  let entryCount = 0;
  const visit = (prefix: string, ancestors: string[]): void => {
    const entries = entriesOf(join(folder, prefix), skipped);
    const realFolder = join(realPath(join(folder, prefix)), sep);
    if (ancestors.some((ancestor) => ancestor.startsWith(realFolder))) return;
    entryCount += entries.length;
    checkTreeLimits(folder, entryCount, ancestors.length, maxEntries);
    for (const entry of entries) {
      const path = prefix + entry.name;
      const target = followsLinks && entry.isSymbolicLink() ? linkTarget(join(folder, path)) : entry;
      if (target?.isDirectory()) visit(`${path}/`, [...ancestors, realFolder]);
      else files.push({ path, isRegular: target?.isFile() ?? false });
    }
  };
  visit('', []);
  return files;
}

function linkTarget(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // It dangles or loops, which matters only if it is named like a test.
    return undefined;
  }
}
