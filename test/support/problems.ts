import { join } from 'node:path';
import { judge } from '../../src/index.ts';
import { folderWith } from './files.ts';
import { FRUGAL } from './judging.ts';

/** A problem folder with these lines in its problem.yaml. */
export function problemWith(yaml, files = {}) {
  return folderWith({ 'problem.yaml': `formatVersion: 1\n${yaml}\n`, ...files });
}

/** `{ a: ['1', '2'] }` becomes tests/a.in and tests/a.out. */
export function testFiles(tests) {
  return Object.fromEntries(
    Object.entries(tests).flatMap(([name, [input, answer]]) => [
      [`tests/${name}.in`, `${input}\n`],
      [`tests/${name}.out`, `${answer}\n`],
    ]),
  );
}

/** Judges one source on a problem, and returns the submission with its first test as `first`. */
export async function judgeOn(problem, name, source, options = {}) {
  const programs = [join(folderWith({ [name]: source }), name)];
  const report = await judge({ problem, programs, ...FRUGAL, ...options });
  const [submission] = report.submissions;
  return { ...submission, first: submission.tests[0], report };
}
