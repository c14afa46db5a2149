// Nothing is written into a contestant's folder. Nor is a folder made beside theirs, which would be judged as one.

import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { isFolder, nearestExisting } from '../../files/paths.ts';
import { realPath } from '../../files/real-path.ts';
import type { JobReport } from '../../report/schema/contest.ts';
import type { SubmissionResult } from '../../report/schema/judge.ts';

/** Where a path leads once links are followed, though its end may not exist yet. */
function realPlace(path: string): string {
  const existing = nearestExisting(path);
  return join(realPath(existing), relative(existing, resolve(path)));
}

/** The entry of `root` that is or holds the path. Undefined for a hidden one, or where there is none. */
function entryHolding(root: string, path: string): string | undefined {
  const inner = relative(realPlace(root), realPlace(path));
  return inner === '' || inner.startsWith('.') || isAbsolute(inner) ? undefined : inner.split(sep)[0];
}

/** Stands for the folders that will be made in `parent`. */
export function newFoldersIn(parent: string): string {
  return join(parent, '*');
}

/** `root` holds a folder for each contestant, and perhaps one with the tests. */
export function keepOutOfClass(root: string, writtenFolders: readonly string[], testsPath?: string): void {
  const testsEntry = testsPath && entryHolding(root, testsPath);
  for (const folder of writtenFolders) {
    const entry = entryHolding(root, folder);
    if (entry === undefined || entry === testsEntry) continue;
    const cause = `each folder in ${root} is a contestant's; choose a place outside it`;
    throw new UsageError(`cannot write in ${folder}: ${cause}`, 'file', folder);
  }
}

/** Undefined for a program that was named by itself, or that is one file of a class. */
function classOf({ program, contestant }: SubmissionResult): string | undefined {
  if (contestant === undefined) return undefined;
  const [name, file] = [basename(contestant), parse(program)];
  if (!isFolder(program) && [file.name, file.base].includes(name)) return undefined;
  for (let path = program; dirname(path) !== path; path = dirname(path))
    if (basename(path) === name) return isFolder(path) ? dirname(path) : undefined;
  return undefined;
}

/** The same for the classes of a merged report, where they lie on this machine. */
export function keepOutOfReported(report: JobReport, writtenFolders: readonly string[]): void {
  const reports = report.command === 'contest' ? report.problems.map((problem) => problem.report) : [report];
  const submissions = reports.flatMap((one) => (one?.command === 'judge' ? one.submissions : []));
  for (const root of new Set(submissions.map(classOf))) if (root !== undefined) keepOutOfClass(root, writtenFolders);
}
