// A problem's program may be a folder, and may include headers from elsewhere. The compiler gets copies of these
// files and never sees the folders, so a build is cached by content, even when it comes from a zip.

import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, posix } from 'node:path';
import { fileError, UsageError } from '../core/errors.ts';
import type { ProgramSource } from '../core/program.ts';
import { shownPath } from '../core/shown-path.ts';
import { formatSize, MIB } from '../core/units.ts';
import { filled, filledFile } from '../files/constants.ts';
import { isFile, isFolder, isUnder, liesWithin } from '../files/paths.ts';
import { listFiles } from '../files/walk.ts';
import { addHeaders, anchorFlags } from './headers.ts';
import type { Language } from './language.ts';
import type { BuildOptions } from './options.ts';
import { languageOfExtension, readStrangersSource } from './source.ts';
import type { LanguageTable } from './table.ts';

const MAX_FILES = 1000;
const MAX_FOLDER_BYTES = 64 * MIB;
const DEFINES_MAIN = /\bmain\s*(\(|:-)|__main__/;
const TESTLIB = 'testlib.h';

export interface ProgramSite {
  readonly languages: LanguageTable;
  /** Links in a program's folder may lead anywhere within this folder. Default: the program's own. */
  readonly problemFolder: string | undefined;
  /** testlib.h, or the folder that holds it. */
  readonly testlib: string | undefined;
}

function readFolder(folder: string, { problemFolder = folder }: ProgramSite): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  const found = listFiles(folder, { skipped: /^__pycache__$/, maxEntries: MAX_FILES }).filter(
    ({ isRegular }) => isRegular,
  );
  let totalBytes = 0;
  for (const name of found.map(({ path }) => path).sort()) {
    const path = join(folder, name);
    if (!liesWithin(path, folder) && !liesWithin(path, problemFolder)) {
      throw new UsageError(`${shownPath(path)} is a link that leads out of the problem`, 'program', path);
    }
    totalBytes += statSync(path).size;
    if (totalBytes > MAX_FOLDER_BYTES)
      throw fileError(folder, `a program may have ${formatSize(MAX_FOLDER_BYTES)}`, 'program');
    files.set(name, readFileSync(path));
  }
  return files;
}

function entryOf(folder: string, files: ReadonlyMap<string, Buffer>, { languages }: ProgramSite): string {
  const script = ['build', 'run'].find((name) => files.has(name));
  if (script) throw fileError(folder, `a program with its own "${script}" script is not supported`, 'program');
  const sources = [...files.keys()].filter((name) => !name.includes('/') && languageOfExtension(name, languages));
  const guesses = [
    sources,
    sources.filter((name) => /^(main|__main__)\./i.test(name)),
    sources.filter((name) => DEFINES_MAIN.test(String(files.get(name)))),
  ];
  const entry = guesses.find(({ length }) => length === 1)?.[0];
  if (entry) return entry;
  const cause = sources.length === 0 ? 'no source in a known language' : `name one of ${sources.join(', ')} main.*`;
  throw fileError(folder, `cannot tell where the program starts: ${cause}`, 'program');
}

function configuredTestlib(includer: string, { testlib }: ProgramSite): string {
  if (testlib === undefined) {
    throw new UsageError(
      `${shownPath(includer)} needs ${TESTLIB}, which does not come with tilejudge. Get it from ` +
        'https://github.com/MikeMirzayanov/testlib, and put it beside that file or name it with --testlib or TILEJUDGE_TESTLIB.',
      'program',
      includer,
    );
  }
  const path = [testlib, join(testlib, TESTLIB)].find(isFile);
  if (!path)
    throw new UsageError(`${shownPath(includer)} needs ${TESTLIB}, which is not at ${testlib}`, 'program', includer);
  return path;
}

/** Adds the headers that the files include from `folders`. Any others are the system's, or the compiler will say. */
function addHeadersFrom(path: string, files: Map<string, Buffer>, folders: readonly string[], site: ProgramSite): void {
  addHeaders(readFileSync(path), files, ({ includer, included }) => {
    const names = [posix.join(posix.dirname(includer), included), posix.normalize(included)];
    if (names.some((name) => files.has(name))) return undefined;
    const found = names
      .filter((name) => !/^(\/|\.\.)/.test(name))
      .flatMap((name) => folders.map((folder) => [name, join(folder, name)] as const))
      // A link named like a header could lead to any of the user's files.
      .find(([name, header]) => isFile(header) && extname(realpathSync(header)) === extname(name));
    return found ?? (included === TESTLIB ? [TESTLIB, configuredTestlib(path, site)] : undefined);
  });
}

/** The file to build and the options to build it with. */
export function gatherProgram(source: ProgramSource, site: ProgramSite): [string, BuildOptions] {
  const { language, constants, flags = [], includeFolders = [] } = source;
  const { languages, problemFolder } = site;
  const inFolder = isFolder(source.path);
  const companions = inFolder ? readFolder(source.path, site) : new Map<string, Buffer>();
  const entry = inFolder ? (source.entry ?? entryOf(source.path, companions, site)) : '';
  const ownPath = join(source.path, entry);
  companions.delete(entry);
  // A problem may be a stranger's, so it can neither link to the user's files nor show the compiler a folder.
  if (problemFolder && isUnder(ownPath, problemFolder))
    readStrangersSource(ownPath, problemFolder, { languages, language });
  const path = filledFile(ownPath, constants);
  if (constants) for (const [name, bytes] of companions) companions.set(name, filled(bytes, constants));
  if (anchorFlags(flags).folders.length > 0) throw fileError(path, `its flags name a folder; use "include"`, 'program');
  const languageOf = (name: string, id?: string): Language | undefined =>
    id ? languages[id] : languageOfExtension(name, languages);
  const isCFamily = (name: string, id?: string): boolean =>
    [languages.c, languages.cpp].some((one) => one === languageOf(name, id));
  const std = source.std ?? (languageOf(path, language) === languages.cpp ? source.cppStd : undefined);
  const otherSources = [...companions.keys()].filter((name) => isCFamily(name));
  for (const extra of source.extraPaths ?? []) companions.set(basename(extra), readFileSync(extra));
  if (languageOf(path, language) === languages.java) {
    // By itself, javac finds a class only in the folder that is named after its package.
    const classes = [...companions.keys()].filter((name) => languageOf(name) === languages.java);
    return [path, { language, std, flags: [...classes.map((name) => `./${name}`), ...flags], companions }];
  }
  if (!isCFamily(path, language) || !isFile(path)) return [path, { language, std, flags, companions }];
  addHeadersFrom(
    path,
    companions,
    [dirname(ownPath), ...includeFolders, ...(problemFolder ? [problemFolder] : [])],
    site,
  );
  // Unlike -I, the long form is left as it is, and so names the compiler's own folder.
  const ownFlags = companions.size > 0 ? ['--include-directory=.', ...otherSources] : [];
  return [path, { language, std, flags: [...ownFlags, ...flags], companions }];
}
