// include/LANGUAGE/ is laid over each submission in that language, and include/default/ over every one.

import { basename, extname, posix } from 'node:path';
import { javaNames } from '../../../build/java-names.ts';
import { languageOfExtension } from '../../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../../build/table.ts';
import { readText, textBytes } from '../../../core/bytes.ts';
import type { Grader, GraderFile } from '../../../core/task-types.ts';
import { cleanFile } from '../../../files/clean.ts';
import { graderFiles, importedAs } from '../export-programs.ts';
import type { Export } from '../exported.ts';
import type { ExportFiles } from '../format.ts';
import { hasMain, importedName } from '../grader-code.ts';
import type { Package } from '../package.ts';
import { KATTIS_CPP_STD, LANGUAGE_IDS } from './programs.ts';

const DEFAULT = 'default';
/** The spec names the second, and problemtools takes the first. */
const ENTRY = /^(main|__main__)\./i;
/** Their compilers get every source. In any other language, a file is used only by the one that imports it. */
const LINKED = ['c', 'cpp', 'java', 'go'];

/** With no main.*, problemtools starts the first source by name, and older packages count on that to be the grader. */
function drives({ name, path }: GraderFile, submitted: readonly string[]): boolean {
  const code = readText(cleanFile(path));
  if (/^grader\.java$/i.test(name)) return hasMain(code);
  const imports = code.match(/^(import .*|from \w+)/gm) ?? [];
  return extname(name) === '.py' && importedName(name, imports.join(' '), submitted) !== undefined;
}

function graderOf(folder: Package, code: string): Grader {
  const id = LANGUAGE_IDS.get(code) ?? code;
  const paths = new Map(
    [DEFAULT, code].flatMap((each) =>
      folder.filesIn(`include/${each}`).map((name) => [name, `include/${each}/${name}`]),
    ),
  );
  const files = Array.from(paths, ([name, path]) => ({ name, path: folder.path(path) }));
  const isCode = ({ name }: GraderFile): boolean => languageOfExtension(name, BUILT_IN_LANGUAGES) !== undefined;
  const isOwnCode = ({ name }: GraderFile): boolean =>
    languageOfExtension(name, BUILT_IN_LANGUAGES) === BUILT_IN_LANGUAGES[id];
  const starts = (file: GraderFile): boolean =>
    id === 'c' || id === 'cpp'
      ? isOwnCode(file) && hasMain(readText(cleanFile(file.path)))
      : code !== DEFAULT && ENTRY.test(file.name) && folder.has(`include/${code}/${file.name}`) && isCode(file);
  const submitted = [...folder.filesIn('submissions'), `${basename(folder.root)}.py`].filter(
    (path) => !paths.has(posix.basename(path)),
  );
  const entry = files.find(starts) ?? files.find((file) => isOwnCode(file) && drives(file, submitted));
  const sources = files.filter((file) => file === entry || (LINKED.includes(id) && isOwnCode(file)));
  return {
    languages: code === DEFAULT ? undefined : id === 'python' ? [id, 'pypy'] : [id],
    sources,
    headers: files.filter((file) => !sources.includes(file)),
    entry: entry?.name,
    submissionName:
      entry && !LINKED.includes(id) ? importedName(entry.name, readText(cleanFile(entry.path)), submitted) : undefined,
    cppStd: KATTIS_CPP_STD,
    constants: folder.constants,
  };
}

/** A submission in a language that has no folder gets only the default files. */
export function readIncludes(folder: Package): Grader[] | undefined {
  const codes = folder.namesIn('include').filter((name) => !folder.has(`include/${name}`));
  if (codes.length === 0) return undefined;
  const shared = folder.filesIn(`include/${DEFAULT}`).map((name) => languageOfExtension(name, BUILT_IN_LANGUAGES));
  const linked = LINKED.filter((id) => shared.includes(BUILT_IN_LANGUAGES[id]));
  // A variant such as cppgmp sorts after the plain language, whose grader is then the one that is found.
  return [...new Set([...codes, ...linked, DEFAULT])].map((code) => graderOf(folder, code));
}

function codeOf(id: string): string {
  return id === 'pypy'
    ? 'python3'
    : ([...LANGUAGE_IDS].find(([code, own]) => own === id && !code.endsWith('gmp'))?.[0] ?? id);
}

/** Kattis starts a program at the file named main, so a grader's own start gets that name, or a class that calls it. */
function startingAtMain({ entry }: Grader, files: ExportFiles): ExportFiles {
  const source = entry && files.get(entry);
  if (!source || /^main\./i.test(entry) || /\.(c|cc|cpp|cxx)$/.test(entry)) return files;
  if (extname(entry) === '.java') {
    const call = `${javaNames(readText(source)).mainClass}.main(args);`;
    const main = `public class Main {\n  public static void main(String[] args) throws Throwable {\n    ${call}\n  }\n}\n`;
    return files.set('Main.java', textBytes(main));
  }
  files.delete(entry);
  return files.set(`main${extname(entry)}`, source);
}

/** Returns the codes of the languages that can be submitted, unless all can. */
export function writeIncludes(from: Export, files: ExportFiles): string[] | undefined {
  const { graders } = from.problem;
  for (const grader of graders ?? []) {
    for (const code of grader.languages?.map(codeOf) ?? [DEFAULT])
      for (const [name, content] of startingAtMain(grader, graderFiles(from, grader)))
        files.set(`include/${code}/${name}`, content);
    const name = importedAs(from, grader);
    if (name) from.notes.add(`Say in the statement that a submission must be named ${name}.`);
  }
  if (!graders || graders.some(({ languages }) => !languages)) return undefined;
  return [...new Set(graders.flatMap(({ languages = [] }) => languages.map(codeOf)))];
}
