// The user's own source builds as with their compiler, which still never sees the folders around it. What the source
// reaches by relative paths is copied. What it finds by an absolute path or in an include folder is read in place.
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isFile, isFolder } from '../files/paths.ts';
import { fileStamp, type Headers, includesIn, readHeader } from './headers.ts';
import type { Source } from './source.ts';

/** No test or answer has such a name. */
export const CODE: RegExp = /\.(h|hh|hpp|hxx|h\+\+|c|cc|cpp|cxx|c\+\+|inc|inl|ipp|tpp|tcc)$/i;
/** Where the copies lie if any is from above the source's folder. */
const TREE = '.tree';
const MAX_FILES = 10_000;

export interface HeaderSite {
  /** Named among the flags. */
  readonly includeFolders: readonly string[];
  readonly readable: readonly string[];
  readonly hidden: readonly string[];
}

const realPaths = (paths: readonly string[]): string[] => paths.filter(existsSync).map((path) => realpathSync(path));

/** As for GCC, an empty entry is the current folder. */
function foldersIn(variables: readonly string[]): string[] {
  const entries = variables.flatMap((name) => (process.env[name] ? process.env[name].split(delimiter) : []));
  return realPaths(entries.map((entry) => resolve(entry)).filter(isFolder));
}

/** Lays out the copies, which are keyed by their own paths, so that the same relative paths lead to them. */
function laidOut(root: string, copies: ReadonlyMap<string, Buffer>): Pick<Headers, 'files' | 'flags' | 'prefix'> {
  const levelsAbove = (path: string): number => relative(root, path).split(sep).lastIndexOf('..') + 1;
  const top = resolve(root, '../'.repeat(Math.max(0, ...[...copies.keys()].map(levelsAbove))));
  const nameOf = (path: string): string => join(top === root ? '' : TREE, relative(top, path));
  const files = new Map([...copies].map(([path, bytes]) => [nameOf(path), bytes]));
  if (top === root) return { files, flags: [] };
  files.set(join(nameOf(root), '.keep'), Buffer.alloc(0));
  return { files, flags: ['-iquote', nameOf(root)], prefix: `${nameOf(root)}/` };
}

export function ownHeaders(source: Source, variables: readonly string[], site: HeaderSite): Headers {
  const root = realpathSync(dirname(source.path));
  const fromVariables = foldersIn(variables);
  const [allowed, hidden] = [realPaths(site.readable), realPaths(site.hidden)];
  // The real path decides: a link named like a header could lead to an answer.
  const isAllowed = (path: string): boolean => CODE.test(realpathSync(path)) || allowed.includes(realpathSync(path));
  const readable = fromVariables.filter((folder) => !hidden.includes(folder));
  const copies = new Map<string, Buffer>();
  const stamps = new Map<string, string>();
  const pending = [{ folder: root, bytes: source.bytes, isCopy: true }];
  for (const includer of pending) {
    for (const { included, isQuoted } of includesIn(includer.bytes)) {
      const beside = isQuoted || isAbsolute(included) ? [includer.folder] : [];
      const folders = [...beside, ...site.includeFolders, ...fromVariables];
      const index = folders.findIndex((folder) => isFile(resolve(folder, included)));
      if (index < 0 || pending.length > MAX_FILES) continue;
      const path = resolve(folders[index], included);
      const isCopy = includer.isCopy && index < beside.length && !isAbsolute(included);
      const bytes = (isCopy ? !copies.has(path) && isAllowed(path) : !stamps.has(path)) && readHeader(path);
      if (!bytes) continue;
      if (isCopy) copies.set(path, bytes);
      else stamps.set(path, fileStamp(path));
      // As it is spelled, since the compiler also needs the folders that a `..` leaves.
      if (!isCopy && isAllowed(path)) readable.push(isAbsolute(included) ? included : folders[index] + sep + included);
      pending.push({ folder: dirname(path), bytes, isCopy });
    }
  }
  const { files, flags, prefix } = laidOut(root, copies);
  return {
    files,
    prefix,
    flags: [...flags, ...fromVariables.flatMap((folder) => ['-isystem', folder])],
    folders: fromVariables,
    readable,
    stamps: [...stamps.values()],
    rule: 'Only headers and C or C++ sources can be included, unless --allow-read names the file.',
    mayTellOf: () => true,
  };
}
