import { existsSync, realpathSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { fileError, UsageError } from '../../core/errors.ts';
import { ioStem } from '../../core/file-io.ts';
import { requireSandbox } from '../../exec/host.ts';
import { isFolder } from '../../files/paths.ts';
import type { Task } from '../../task/task.ts';
import { fileSubmissions } from './files.ts';
import { folderSubmissions } from './folders.ts';
import { keepOutOfClass } from './keep-out.ts';
import { classEntries, type SubmissionFile } from './listing.ts';
import { usualPlaces, type WantedSource } from './sources.ts';

/** One way to find the submissions to a task. */
export type FileFinder = (task: Task) => Promise<SubmissionFile[]>;

function wantedSource({ id, problem }: Task, chosen: string | undefined): WantedSource {
  const name = chosen ?? ioStem(problem.io);
  const places = name === undefined ? undefined : usualPlaces(name);
  if (chosen !== undefined) return { names: [chosen], isChosen: true, places };
  return {
    names: [ioStem(problem.io), id, ...problem.aliases].filter((each) => typeof each === 'string'),
    isChosen: false,
    places,
  };
}

/** A Lemon contest keeps its contestants in `source`, beside `data` and a `.cdf` file. */
function classRoot(path: string): string {
  const entries = classEntries(path);
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const source = folders.find((name) => /^source$/i.test(name));
  const isContest =
    entries.some(({ name }) => /\.cdf$/i.test(name)) || folders.every((name) => /^(source|data)$/i.test(name));
  return source !== undefined && isContest ? join(path, source) : path;
}

/** The folders that may be contestants'. */
function foldersIn(root: string, testsPath: string): string[] {
  const tests = existsSync(testsPath) ? join(realpathSync(testsPath), sep) : '';
  const realRoot = realpathSync(root);
  return classEntries(root)
    .filter((entry) => entry.isDirectory() && !tests.startsWith(join(realRoot, entry.name, sep)))
    .map(({ name }) => name);
}

async function findOutputs(root: string, task: Task, testsPath: string, chosen?: string): Promise<SubmissionFile[]> {
  const { outputsOrClass } = await import('./outputs.ts');
  const found = await outputsOrClass(task, root, foldersIn(root, testsPath), wantedSource(task, chosen));
  if (found.some(({ error }) => error?.fault !== 'missing')) return found;
  const example = found.length > 0 ? `\n${found[0].contestant}: ${found[0].error?.message}` : '';
  throw fileError(root, `${task.problem.id} is output-only, and this folder holds none of its outputs${example}`);
}

function findClass(root: string, task: Task, testsPath: string, chosen: string | undefined): SubmissionFile[] {
  const rules = { languages: task.host.languages, language: task.sourceOptions.language };
  const entries = classEntries(root);
  const folderNames = foldersIn(root, testsPath);
  const inFolders = folderSubmissions(root, folderNames, wantedSource(task, chosen), rules);
  const files = entries.filter((entry) => !entry.isDirectory());
  const loose = fileSubmissions(root, files, rules);
  // Where no folder holds a submission, the folders are not contestants'.
  const hasFolders = inFolders.some(({ error }) => error?.fault !== 'missing');
  if (!hasFolders && (loose.length === 0 || (chosen !== undefined && inFolders.length > 0))) {
    const example = inFolders.length > 0 ? `\n${inFolders[0].contestant}: ${inFolders[0].error?.message}` : '';
    const remedy = files.some(({ name }) => /\.in$/i.test(name)) ? '; if these are tests, put --tests before it' : '';
    throw fileError(root, `no programs in this folder${remedy}${example}`);
  }
  const taken = new Set([...(hasFolders ? folderNames : []), ...loose.map(({ path }) => basename(path))]);
  const others = entries.map(({ name }) => name).filter((name) => !taken.has(name));
  if (others.length > 0) task.host.onEvent({ type: 'notice', message: `Not judged in ${root}: ${others.join(', ')}` });
  return hasFolders ? [...inFolders, ...loose] : loose;
}

interface ClassRules {
  /** Where the tests lie, which is no contestant's folder. */
  readonly testsPath?: string;
  /** Chooses among a contestant's sources. */
  readonly sourceName?: string;
  /** The folders that the call will write in. */
  readonly writtenFolders?: readonly string[];
}

/** The programs that the paths name. A folder stands for a class. */
export async function findSubmissions(
  task: Task,
  programs: readonly string[],
  { testsPath = '', sourceName, writtenFolders = [] }: ClassRules,
): Promise<SubmissionFile[]> {
  if (!Array.isArray(programs) || programs.length === 0) throw new UsageError('name a program to judge');
  const folders = programs.filter(isFolder);
  task.hide(...folders);
  const { outputOnly } = task.problem;
  if (folders.length > 0 && !outputOnly) {
    const rule = `${folders[0]}: a folder of submissions is only judged in the sandbox.`;
    await requireSandbox(task.host, rule, 'If you trust every program in it, add --no-sandbox.');
  }
  const lists = programs.map(async (path): Promise<SubmissionFile[]> => {
    if (!folders.includes(path)) return [{ path }];
    const root = classRoot(path);
    const found = await (outputOnly ? findOutputs : findClass)(root, task, testsPath, sourceName);
    if (found.some(({ contestant, sharesFolder }) => contestant && !sharesFolder && isFolder(join(root, contestant))))
      keepOutOfClass(root, writtenFolders, testsPath);
    // Two classes may each have a contestant of the same name.
    return programs.length === 1
      ? found
      : found.map((one) => ({ ...one, contestant: one.contestant && join(path, one.contestant) }));
  });
  return (await Promise.all(lists)).flat();
}
