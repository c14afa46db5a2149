// What a class hands in for an output-only problem.

import { join, parse, posix } from 'node:path';
import type { ProblemTest } from '../../core/test.ts';
import { someOf } from '../../core/units.ts';
import { isZipName } from '../../files/paths.ts';
import { outputNames, outputsAmong } from '../../problem/tests/outputs.ts';
import { NOTHING_HANDED_IN } from '../../report/standings.ts';
import { plainFilesIn } from '../../task/modes/output-only.ts';
import type { Task } from '../../task/task.ts';
import { classEntries, faulty, orUnusable, type SubmissionFile } from './listing.ts';
import { isForOtherTask, isNamedAfter, type WantedSource } from './sources.ts';

const isBeside = (a: string, b: string): boolean => posix.dirname(a) === posix.dirname(b);

/** Where a real contest would look for the outputs: in the folders where it looks for a source. */
function placesOf(tests: readonly ProblemTest[], { places }: WantedSource): Map<string, string[]> | undefined {
  const inFolders = (name: string): string[] => (places ?? []).map((place) => posix.join(posix.dirname(place), name));
  return places && new Map([...outputNames(tests)].map(([test, names]) => [test, names.flatMap(inFolders)]));
}

/** Where a test has no output and a file is no test's, that file is likely misnamed. */
function unclaimedRemark(
  tests: readonly ProblemTest[],
  files: readonly string[],
  outputs: ReadonlyMap<string, string>,
): string | undefined {
  const claimed = new Set(outputs.values());
  const lacking = [...outputNames(tests)].flatMap(([test, [name]]) => (outputs.has(test) ? [] : name));
  const endings = lacking.map((name) => posix.extname(name));
  const others = files.filter((file) => !claimed.has(file) && endings.includes(posix.extname(file)));
  return others.length > 0 ? `There is no ${someOf(lacking)}, and no test takes ${someOf(others)}.` : undefined;
}

function inFolder(
  task: Task,
  tests: readonly ProblemTest[],
  path: string,
  wanted: WantedSource,
): Partial<SubmissionFile> {
  const own = plainFilesIn(path).filter((file) => !isForOtherTask(file, wanted));
  const named = own.filter((file) => isNamedAfter(file, wanted.names));
  const { isOneFile } = task.problem.outputOnly ?? {};
  const files = outputsAmong(named, tests).size > 0 ? named : own;
  const outputs = outputsAmong(isOneFile ? [] : files, tests);
  if (outputs.size > 0) {
    const places = placesOf(tests, wanted);
    const stray = places && [...outputs].find(([test, file]) => !places.get(test)?.includes(file));
    const [nearest] =
      (stray &&
        places.get(stray[0])?.toSorted((a, b) => Number(isBeside(b, stray[1])) - Number(isBeside(a, stray[1])))) ??
      [];
    const placed = places && new Set([...places.values()].flat());
    return {
      outputs: { all: new Set(files), placed: placed && new Set(own.filter((file) => placed.has(file))) },
      misplaced: stray
        ? `The output is ${stray[1]}, and must be ${nearest}.`
        : places && unclaimedRemark(tests, files, outputs),
    };
  }
  const wholes = (named.length > 0 || wanted.isChosen ? named : own).filter((file) => isOneFile || isZipName(file));
  if (wholes.length === 1) return { path: join(path, wholes[0]) };
  if (wholes.length > 1) return { error: faulty('ambiguous', `several files: ${someOf(wholes)}; keep one`) };
  const [example] = isOneFile ? wanted.names : [...outputNames(tests).values()][0];
  return {
    error: faulty('missing', own.length > 0 ? `no output such as ${example}; found ${someOf(own)}` : NOTHING_HANDED_IN),
  };
}

/** One submission for each of the named folders in `root`. */
export async function folderOutputs(
  task: Task,
  root: string,
  names: readonly string[],
  wanted: WantedSource,
): Promise<SubmissionFile[]> {
  const { tests } = await task.tests();
  return names.map((contestant) => {
    const path = join(root, contestant);
    return { path, contestant, ...orUnusable(() => inFolder(task, tests, path, wanted)) };
  });
}

/** A folder that holds outputs itself is one submission. Any other is a class, with a folder or a zip for each member. */
export async function outputsOrClass(
  task: Task,
  root: string,
  folderNames: readonly string[],
  wanted: WantedSource,
): Promise<SubmissionFile[]> {
  const { tests } = await task.tests();
  const { isOneFile } = task.problem.outputOnly ?? {};
  const entries = classEntries(root);
  const tops = new Set([...outputNames(tests).values()].flat().map((name) => name.toLowerCase().split('/')[0]));
  if (!isOneFile && entries.some(({ name }) => tops.has(name.toLowerCase()))) return [{ path: root }];
  const loose = entries
    .filter((entry) => entry.isFile() && (isOneFile || isZipName(entry.name)))
    .map(({ name }) => ({ name, stem: parse(name).name }));
  const stems = [...folderNames, ...loose.map(({ stem }) => stem)];
  return [
    ...(await folderOutputs(task, root, folderNames, wanted)),
    ...loose.map(({ name, stem }) => ({
      path: join(root, name),
      contestant: stems.indexOf(stem) === stems.lastIndexOf(stem) ? stem : name,
    })),
  ];
}
