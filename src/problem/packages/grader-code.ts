// What a package leaves unsaid of its grader, and only the code shows.

import { posix } from 'node:path';

/** For C, C++ and Java. A grader without it is a library, which the submission calls. */
export function hasMain(code: string): boolean {
  return /\b(int|signed|int32_t|void)\s+main\s*\(/.test(code);
}

/**
 * The name by which it imports the submission: the first of `candidates`, such as the package's own solutions, that is
 * in the grader's language and that its code mentions.
 */
export function importedName(grader: string, code: string, candidates: readonly string[]): string | undefined {
  const words = new Set(code.split(/\W+/));
  const own = posix.parse(grader);
  return candidates
    .map((path) => posix.parse(path))
    .find(({ name, ext }) => ext === own.ext && name !== own.name && words.has(name))?.base;
}
