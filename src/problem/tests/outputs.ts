// What the outputs are called that are handed in for an output-only problem.

import { basename, posix } from 'node:path';
import type { ProblemTest } from '../../core/test.ts';
import { folded } from './names.ts';

export const OUTPUT_ENDINGS: readonly string[] = ['.out', '.ans', '.txt'];

const depthOf = (path: string): number => path.split('/').length;

/** What each test's output may be called, the best first. A name that two tests could claim is neither's. */
export function outputNames(tests: readonly ProblemTest[]): Map<string, string[]> {
  const lists = tests.map(({ name, outputName, inputPath, answerPath }) => {
    if (outputName !== undefined) return [outputName];
    const stems = [name, posix.basename(name)];
    const names = [
      ...stems.flatMap((stem) => OUTPUT_ENDINGS.map((ending) => stem + ending)),
      basename(answerPath ?? ''),
    ];
    return [...new Set(names)].filter((each) => each !== '' && each !== basename(inputPath ?? ''));
  });
  const counts = new Map<string, number>();
  for (const name of lists.flat()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Map(
    tests.map(({ name }, position) => [
      name,
      lists[position].filter((each, index) => index === 0 || counts.get(each) === 1),
    ]),
  );
}

/** Each test's output among the files, which may lie in further folders. Their letter case does not count. */
export function outputsAmong(files: readonly string[], tests: readonly ProblemTest[]): Map<string, string> {
  const byEnding = new Map<string, string>();
  // The shallowest comes last, and wins.
  for (const file of files.toSorted((a, b) => depthOf(b) - depthOf(a) || (a < b ? -1 : 1))) {
    const parts = folded(file).split('/');
    for (const index of parts.keys()) byEnding.set(parts.slice(index).join('/'), file);
  }
  return new Map(
    [...outputNames(tests)].flatMap(([test, names]) => {
      const file = names.map((name) => byEnding.get(folded(name))).find(Boolean);
      return file === undefined ? [] : [[test, file]];
    }),
  );
}
