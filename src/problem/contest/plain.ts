// A contest with no settings: data/TASK/ holds the tests of each problem.

import { basename, join, parse, resolve } from 'node:path';
import { languageOfExtension } from '../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../build/table.ts';
import { readText } from '../../core/bytes.ts';
import { fileError } from '../../core/errors.ts';
import type { WorkOptions } from '../../core/events.ts';
import { parseIo } from '../../core/file-io.ts';
import type { CheckerProgram } from '../../core/program.ts';
import { shownPath } from '../../core/shown-path.ts';
import type { Grader } from '../../core/task-types.ts';
import { MIB } from '../../core/units.ts';
import { cleanFile } from '../../files/clean.ts';
import { isFile } from '../../files/paths.ts';
import { entriesOf } from '../../files/walk.ts';
import { unpackZip } from '../../files/zip/unpack.ts';
import { gradersOf } from '../folder/grader-field.ts';
import { anonymousProblem, openProblem } from '../open.ts';
import type { Problem } from '../problem.ts';
import { inNaturalOrder } from '../tests/names.ts';
import type { ContestProblem, ContestSettings } from './contest.ts';
import { problemEntries } from './layout.ts';

/** What makes a folder a problem of ours or another judge's package, and more than its tests. */
const SETTINGS = /^(problem\.(yaml|xml)|config\.(ya?ml|ini)|domjudge-problem\.ini|interactive_lib\.cpp)$/;
const CHECKER_STEM = /^(checker|check|chk|spj)$/i;
const GRADER = /^grader\.(c|cc|cpp|py|java)$/i;
/** Lemon's checkers write their score to the file that the fifth argument names. */
const LEMON_CALL = /argv *\[ *5 *\]|registerLemonChecker/;

function checkerAmong(folder: string, names: readonly string[], work: WorkOptions): CheckerProgram | undefined {
  const named = names.filter((name) => CHECKER_STEM.test(parse(name).name));
  const sources = named.filter((name) => languageOfExtension(name, BUILT_IN_LANGUAGES));
  if (named.length === 0) return undefined;
  // Comparing text where a checker was meant would reject right answers.
  if (sources.length !== 1) throw fileError(folder, `keep one source of the checker; found ${named.join(', ')}`);
  const path = join(folder, sources[0]);
  const protocol = LEMON_CALL.test(readText(cleanFile(path), MIB)) ? 'lemon' : 'testlib';
  work.onEvent?.({ type: 'notice', message: `Using ${shownPath(path)} as a ${protocol} checker.` });
  return { program: { path }, protocol };
}

function gradersAmong(folder: string, names: readonly string[], work: WorkOptions): Grader[] | undefined {
  const files = names.filter((name) => GRADER.test(name)).map((name) => join(folder, name));
  if (files.length === 0) return undefined;
  work.onEvent?.({ type: 'notice', message: `Building each submission with ${files.map(shownPath).join(' or ')}.` });
  return gradersOf({ files }, folder, (message) => fileError(files[0], `${message}, in a problem.yaml`));
}

/** A grader does the reading and the writing, so the task has files only if a grader names them. */
function opensFiles(graders: readonly Grader[]): boolean {
  const files = graders.flatMap(({ sources, headers }) => [...sources, ...headers]);
  // The name may be put together, as in `TASK ".in"`.
  return files.some(({ path }) => /\.(in|out)["']/.test(readText(cleanFile(path), MIB)));
}

async function readFolder(folder: string, name: string, work: WorkOptions): Promise<Problem> {
  const names = entriesOf(folder).map((entry) => entry.name);
  if (names.some((file) => SETTINGS.test(file))) return openProblem(folder, work);
  const bare = anonymousProblem(name);
  const checker =
    checkerAmong(
      folder,
      names.filter((file) => !/\.(in|out|ans)$/i.test(file)),
      work,
    ) ?? bare.checker;
  const graders = gradersAmong(folder, names, work);
  const io = !graders || opensFiles(graders) ? parseIo(`${name}+streams`) : undefined;
  return { ...bare, origin: 'package', folder, testsPath: folder, checker, graders, io };
}

/** The problem at `path`: a folder or zip of bare tests, a problem folder or a package. */
export function problemAt(path: string, name: string = basename(path).replace(/\.(zip|kpp)$/i, '')): ContestProblem {
  async function open(work: WorkOptions): Promise<Problem> {
    if (!isFile(path)) return readFolder(resolve(path), name, work);
    const { folder, remove } = await unpackZip(path, work);
    try {
      return { ...(await readFolder(folder, name, work)), zipPath: path, close: remove };
    } catch (error) {
      remove();
      throw error;
    }
  }
  return { name, open };
}

export function readPlainContest(dataFolder: string): ContestSettings {
  const entries = problemEntries(dataFolder);
  // A zip beside the folder that it was unpacked into is no second problem.
  const distinct = entries.filter((name) => !/\.zip$/i.test(name) || !entries.includes(parse(name).name));
  return { problems: inNaturalOrder(distinct, (name) => name).map((name) => problemAt(join(dataFolder, name))) };
}
