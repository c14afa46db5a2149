import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { asciiPath } from '../files/ascii-path.ts';
import { isFile, isUnder } from '../files/paths.ts';
import { listFiles } from '../files/walk.ts';
import { MAX_SOURCE_BYTES, type Source } from './source.ts';
import { plainSource } from './source-text.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n\0]+)[">]/gm;
/** As GCC and Clang say it. */
const UNREAD = /^(.+?):\d+:\d+: fatal error: '?(.+?)(?:' file not found|: (No such file|Permission denied))/m;
export const HEADER: RegExp = /\.(h|hh|hpp|hxx)$/i;
const MAX_FOLDER_ENTRIES = 100_000;

const SYSTEM_FOLDERS = ['/usr/local/include', '/usr/include'];

/** What a source includes, and how the compiler gets it. */
export interface Headers {
  /** Copies to lay beside the source, by relative path. */
  readonly files: ReadonlyMap<string, Buffer>;
  readonly flags: readonly string[];
  /** What the compiler's messages put before the name of a copy. */
  readonly prefix?: string;
  /** More folders that the compiler searches. */
  readonly folders?: readonly string[];
  /** What it reads in place, and values that change when that does. */
  readonly readable?: readonly string[];
  readonly stamps?: readonly string[];
  /** For a source that includes something else. */
  readonly rule: string;
  /** Whether the source's author may learn that this file exists. */
  readonly mayTellOf: (path: string) => boolean;
}

/** One that is too large or cannot be read is left out, and the compiler reports it as the source's fault. */
export function readHeader(path: string): Buffer | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_SOURCE_BYTES ? plainSource(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

/** One `#include` line. `includer` is the name of the file that holds it, or `.` for the source itself. */
export interface Include {
  readonly includer: string;
  readonly included: string;
  readonly isQuoted: boolean;
}

export function includesIn(code: Buffer): Omit<Include, 'includer'>[] {
  return [...plainSource(code).toString().matchAll(INCLUDE)].map(([, opening, included]) => ({
    included,
    isQuoted: opening === '"',
  }));
}

/** Adds to `files` the headers that they and the source include, where `locate` gives a name and a path for one. */
export function addHeaders(
  source: Buffer,
  files: Map<string, Buffer>,
  locate: (include: Include) => readonly [name: string, path: string] | undefined,
): Map<string, Buffer> {
  const pending: [string, Buffer][] = [['.', source], ...files];
  for (const [includer, bytes] of pending) {
    for (const { included, isQuoted } of includesIn(bytes)) {
      const [name, path] = (HEADER.test(included) && locate({ includer, included, isQuoted })) || [];
      const header = name && path && !files.has(name) && readHeader(path);
      if (!header) continue;
      files.set(name, header);
      pending.push([name, header]);
    }
  }
  return files;
}

/**
 * The headers that a source includes from its own folder or below, by relative path. The compiler gets copies, and
 * cannot read the folder itself, where the answers may lie.
 */
export function localHeaders(source: Source): Map<string, Buffer> {
  const root = realpathSync(dirname(source.path));
  const isAllowed = (path: string): boolean => isUnder(path, root) && HEADER.test(path);
  return addHeaders(source.bytes, new Map(), ({ includer, included, isQuoted }) => {
    const path = resolve(root, dirname(includer), included);
    // The real path counts too: a link named like a header could lead to an answer.
    const isLocal = isQuoted && existsSync(path) && isAllowed(path) && isAllowed(realpathSync(path));
    return isLocal ? [relative(root, path), path] : undefined;
  });
}

/** For a source that may be a stranger's. */
export function strictHeaders(source: Source, hasOwnFolder: boolean): Headers {
  if (!hasOwnFolder)
    return {
      files: new Map(),
      flags: [],
      rule: 'A source in a shared folder can include no file of it.',
      mayTellOf: () => false,
    };
  const rule = 'This source can only include headers (.h, .hh, .hpp, .hxx) from its own folder or below.';
  const mayTellOf = (path: string): boolean => isUnder(path, resolve(dirname(source.path)));
  return { files: localHeaders(source), flags: [], rule, mayTellOf };
}

/** A line to follow the compiler's output, if that says it could not read a file that is kept from it. */
export function refusalNote(log: string, sourcePath: string, { rule, mayTellOf }: Headers): string {
  const [, includer, name, cause] = UNREAD.exec(log) ?? [];
  if (!name) return '';
  const path = resolve(dirname(sourcePath), dirname(includer), name);
  const isKept = cause === 'Permission denied' || (mayTellOf(path) ? isFile(path) : !log.includes(`<${name}>`));
  return isKept ? `The sandbox keeps ${name} from the compiler. ${rule}\n` : '';
}

/** The compiler works in another folder, so the folders that `-I` and `-L` name are made absolute. */
export function anchorFlags(flags: readonly string[]): { flags: string[]; folders: string[] } {
  const folders: string[] = [];
  const anchored = flags.map((flag, index) => {
    const follows = /^(-I|-L|-isystem)$/.test(flags[index - 1] ?? '');
    const [, option, path] = follows ? ['', '', flag] : (/^(-I|-L|-isystem)(.+)/.exec(flag) ?? []);
    if (!path) return flag;
    folders.push(resolve(path));
    return option + asciiPath(resolve(path));
  });
  return { flags: anchored, folders };
}

/** Changes when the file is written, replaced, made or removed. */
export function fileStamp(path: string): string {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return [path, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join(':');
}

/** Changes when a library that the code includes is installed or upgraded. */
export function libraryStamps(code: readonly Buffer[]): string[] {
  const names = new Set(code.flatMap(includesIn).map(({ included }) => included));
  return [...names].flatMap((name) => SYSTEM_FOLDERS.map((folder) => fileStamp(join(folder, name))));
}

/** Changes whenever a header or library in the folder does. */
export function folderStamp(folder: string): string {
  const files = existsSync(folder) ? listFiles(folder, { followsLinks: false, maxEntries: MAX_FOLDER_ENTRIES }) : [];
  return files.map(({ path }) => fileStamp(join(folder, path))).join('\n');
}
