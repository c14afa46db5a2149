import { posix } from 'node:path';

/**
 * A package does not say by which name its grader imports the submission. It is the first of `candidates`, such as the
 * package's own solutions, that is in the grader's language and that its code mentions.
 */
export function importedName(grader: string, code: string, candidates: readonly string[]): string | undefined {
  const words = new Set(code.split(/\W+/));
  const own = posix.parse(grader);
  return candidates
    .map((path) => posix.parse(path))
    .find(({ name, ext }) => ext === own.ext && name !== own.name && words.has(name))?.base;
}
