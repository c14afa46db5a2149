// Generated tests are only as good as what made them. Their manifest records that, so a later change is noticed.

import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { addHeaders } from '../../build/headers.ts';
import { readBytes } from '../../core/bytes.ts';
import { digestOf, sha256Of } from '../../core/digest.ts';
import { fileList, UsageError } from '../../core/errors.ts';
import type { WorkOptions } from '../../core/events.ts';
import type { ProgramSource } from '../../core/program.ts';
import { shownPath } from '../../core/shown-path.ts';
import { cleanBytes, cleanFile } from '../../files/clean.ts';
import type { GivenProgram, Manifest, Provenance, TestRecipe } from '../../files/manifest.ts';
import { isFile, isFolder } from '../../files/paths.ts';
import { listFiles } from '../../files/walk.ts';
import { handWritten } from '../../inputs/programs/listed.ts';
import { isDialogue, type Problem } from '../problem.ts';

const TESTLIB = 'testlib.h';

/** The programs that the user named in place of a problem's. */
export interface GivenPaths {
  readonly generator?: string;
  readonly reference?: string;
}

/** Alike on every machine: line ends do not count, and neither does testlib.h, which each user brings. */
function programDigest(
  { path, includeFolders = [], language, std, flags }: ProgramSource,
  problemFolder?: string,
): string {
  const names = isFolder(path)
    ? listFiles(path, { skipped: /^__pycache__$/ })
        .filter(({ isRegular }) => isRegular)
        .map((file) => file.path)
        .sort()
    : [''];
  const read = (name: string): Buffer => readBytes(cleanFile(join(path, name)));
  const folders = [isFolder(path) ? path : dirname(path), ...includeFolders, problemFolder ?? []].flat();
  const files = addHeaders(
    Buffer.alloc(0),
    new Map(names.map((name) => [name, read(name)])),
    ({ includer, included }) => {
      const name = posix.join(posix.dirname(includer), included);
      const header = folders.map((folder) => join(folder, name)).find(isFile);
      return header && included !== TESTLIB ? [name, header] : undefined;
    },
  );
  return digestOf(
    [language, std, flags],
    [...files.values()].map((bytes) => cleanBytes([bytes])),
  );
}

/** The parts of the problem that decide its generated tests, apart from those that `given` programs replace. */
function recipeOf(problem: Problem, given: GivenPaths): TestRecipe {
  const { folder = '.', generators = [], reference, puzzle, format, subtasks = [] } = problem;
  const inProblem = (path: string): string => relative(folder, path).replaceAll(sep, '/');
  const recipe: Record<string, string> = {};
  if (given.generator === undefined) {
    if (puzzle) recipe['the puzzle'] = digestOf(puzzle, puzzle.boardsPath && [cleanFile(puzzle.boardsPath())]);
    if (format && generators.length === 0) {
      recipe['the input format'] = digestOf([
        format.text,
        subtasks.flatMap(({ name, where }) => (where ? [name, where] : [])),
      ]);
    }
    for (const { path } of handWritten(problem)) recipe[inProblem(path)] = sha256Of(cleanFile(path));
    for (const { program, testName, args = [] } of generators) {
      recipe[`the generator ${inProblem(program.path)}`] ??= programDigest(program, folder);
      recipe[`test ${testName}`] = [inProblem(program.path), ...args].join(' ');
    }
  }
  if (reference && given.reference === undefined && !isDialogue(problem))
    recipe['the reference'] = programDigest(reference, folder);
  // It is built into the reference, and writes the answers.
  const graderFiles = isDialogue(problem) ? [] : problem.graders?.flatMap((one) => [...one.sources, ...one.headers]);
  for (const { path } of graderFiles ?? []) recipe[`the grader ${inProblem(path)}`] = programDigest({ path }, folder);
  return recipe;
}

/** What the manifest in `testsPath` is to record. A problem that nobody edits in place needs no recipe. */
export function provenanceOf(problem: Problem, given: GivenPaths, testsPath: string): Omit<Provenance, 'origin'> {
  const programs = Object.entries(given).flatMap(([role, path]): [string, GivenProgram][] =>
    path === undefined || !existsSync(path)
      ? []
      : [[role, { path: relative(testsPath, path).replaceAll(sep, '/'), digest: programDigest({ path }) }]],
  );
  return {
    recipe: problem.origin === 'folder' ? recipeOf(problem, given) : undefined,
    given: programs.length > 0 ? Object.fromEntries(programs) : undefined,
  };
}

function changesSince({ recipe: earlier, given = {}, files }: Manifest, problem: Problem, testsPath: string): string[] {
  if (!earlier) return [];
  const recipe = recipeOf(problem, { generator: given.generator?.path, reference: given.reference?.path });
  const changes = [...new Set([...Object.keys(earlier), ...Object.keys(recipe)])].flatMap((part) => {
    if (earlier[part] === recipe[part]) return [];
    return `${part} ${part in recipe ? (part in earlier ? 'has changed' : 'is new') : 'is gone'}`;
  });
  const present = new Set(readdirSync(testsPath));
  return [...changes, ...[...files.keys()].filter((name) => !present.has(name)).map((name) => `${name} is missing`)];
}

/**
 * Throws if the tests in `testsPath` were generated from the problem as it no longer is. A program that the user named
 * only earns a notice: it may well be the very one that they have gone on to change, and now want to test.
 */
export function requireFreshTests(
  problem: Problem,
  testsPath: string,
  manifest: Manifest,
  { onEvent }: WorkOptions,
): void {
  const isOwn = problem.origin === 'folder' && resolve(testsPath) === join(problem.folder ?? '', 'tests');
  const changes = isOwn ? changesSince(manifest, problem, testsPath) : [];
  const shown = shownPath(testsPath);
  if (changes.length > 0) {
    const remedy = problem.zipPath
      ? 'Unpack it and run gen'
      : `Make them again with: tilejudge gen -p ${problem.folder}`;
    throw new UsageError(
      `the tests in ${shown} are stale. Since they were generated:${fileList(changes)}\n${remedy}`,
      'file',
      testsPath,
    );
  }
  for (const [role, given] of Object.entries(manifest.given ?? {})) {
    const path = join(testsPath, given.path);
    if (!isFile(path) || programDigest({ path }) === given.digest) continue;
    onEvent?.({
      type: 'notice',
      message: `The ${role} ${shownPath(path)} has changed since it made the tests in ${shown}.`,
    });
  }
}
