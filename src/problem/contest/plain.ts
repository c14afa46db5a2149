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
import { isFile, isZipName } from '../../files/paths.ts';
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
const STEMS = { checker: /^(checker|check|chk|spj)$/i, interactor: /^interactor$/i } as const;
const GRADER = /^grader\.(c|cc|cpp|py|java)$/i;
/** Lemon's checkers write their score to the file that the fifth argument names. */
const LEMON_CALL = /argv *\[ *5 *\]|registerLemonChecker/;

const codeOf = (path: string): string => readText(cleanFile(path), MIB);

function refereeAmong(
  role: keyof typeof STEMS,
  folder: string,
  names: readonly string[],
  work: WorkOptions,
): CheckerProgram | undefined {
  const named = names.filter((name) => STEMS[role].test(parse(name).name) && !/\.(in|out|ans|h|hpp)$/i.test(name));
  const sources = named.filter((name) => languageOfExtension(name, BUILT_IN_LANGUAGES));
  if (named.length === 0) return undefined;
  // Comparing text where a program was meant to judge would reject right answers.
  if (sources.length !== 1) throw fileError(folder, `keep one source of the ${role}; found ${named.join(', ')}`);
  const path = join(folder, sources[0]);
  const protocol = role === 'checker' && LEMON_CALL.test(codeOf(path)) ? 'lemon' : 'testlib';
  work.onEvent?.({ type: 'notice', message: `Using ${shownPath(path)} as a ${protocol} ${role}.` });
  return { program: { path }, protocol };
}

/** Submissions include the header of the task's name, whether the grader does or not. */
function gradersAmong(folder: string, names: readonly string[], task: string, work: WorkOptions): Grader[] | undefined {
  const sources = names.filter((name) => GRADER.test(name)).map((name) => join(folder, name));
  if (sources.length === 0) return undefined;
  work.onEvent?.({ type: 'notice', message: `Building each submission with ${sources.map(shownPath).join(' or ')}.` });
  const files = names.includes(`${task}.h`) ? [...sources, join(folder, `${task}.h`)] : sources;
  return gradersOf({ files }, folder, (message) => fileError(files[0], `${message}, in a problem.yaml`));
}

/** A grader does the reading and the writing, so the task has files only if a grader names them. */
function opensFiles(graders: readonly Grader[]): boolean {
  const files = graders.flatMap(({ sources, headers }) => [...sources, ...headers]);
  // The name may be put together, as in `TASK ".in"`.
  return files.some(({ path }) => /\.(in|out)["']/.test(codeOf(path)));
}

async function readFolder(folder: string, name: string, work: WorkOptions): Promise<Problem> {
  const names = entriesOf(folder).map((entry) => entry.name);
  if (names.some((file) => SETTINGS.test(file))) return openProblem(folder, work);
  const bare = anonymousProblem(name);
  const checker = refereeAmong('checker', folder, names, work);
  const interactor = refereeAmong('interactor', folder, names, work);
  const graders = gradersAmong(folder, names, name, work);
  const hasFiles = !interactor && (!graders || opensFiles(graders));
  return {
    ...bare,
    origin: 'package',
    folder,
    testsPath: folder,
    checker: checker ?? bare.checker,
    interactor: interactor && { program: interactor.program, protocol: 'testlib', thenCheck: checker !== undefined },
    graders,
    io: hasFiles ? parseIo(`${name}+streams`) : undefined,
  };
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
  const distinct = entries.filter((name) => !isZipName(name) || !entries.includes(parse(name).name));
  return { problems: inNaturalOrder(distinct, (name) => name).map((name) => problemAt(join(dataFolder, name))) };
}
