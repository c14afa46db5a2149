// What the exports of graders and of output-only problems share.

import { posix } from 'node:path';
import { BUILT_IN_LANGUAGES } from '../../build/table.ts';
import { type ByteSource, readBytes, readText } from '../../core/bytes.ts';
import type { Grader, GraderFile } from '../../core/task-types.ts';
import type { ProblemTest } from '../../core/test.ts';
import { cleanFile } from '../../files/clean.ts';
import { filledFile } from '../../files/constants.ts';
import { outputNames } from '../tests/outputs.ts';
import { type Export, testNumber } from './exported.ts';

const INCLUDE_LINE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">].*$/gm;

export function graderBytes({ constants }: Grader, { path }: GraderFile): ByteSource {
  return cleanFile(filledFile(path, constants));
}

/** A source with any C or C++ headers of its own written into it, but for those that are `kept`. */
export function withHeadersInside(
  from: Export,
  grader: Grader,
  source: GraderFile,
  kept: readonly GraderFile[],
): ByteSource {
  const includeFolders = grader.headers.map(({ path }) => posix.dirname(path));
  const [, { companions = [] }] = from.gather({ path: source.path, includeFolders, constants: grader.constants });
  const files = new Map<string, ByteSource>([...companions].map(([name, bytes]) => [name, [bytes]]));
  for (const header of grader.headers) files.set(header.name, graderBytes(grader, header));
  for (const { name } of kept) files.delete(name);
  const written = new Set<string>();
  // Latin-1 keeps every byte, whatever the encoding of the comments.
  const expanded = (includer: string, code: ByteSource): string =>
    readBytes(code)
      .toString('latin1')
      .replace(INCLUDE_LINE, (line, included: string) => {
        const name = [posix.join(posix.dirname(includer), included), included].find((each) => files.has(each));
        if (name === undefined) return line;
        if (written.has(name)) return '';
        written.add(name);
        return expanded(name, files.get(name) ?? []).replace(/^[ \t]*#[ \t]*pragma[ \t]+once.*$/gm, '');
      });
  return [Buffer.from(expanded('.', graderBytes(grader, source)), 'latin1')];
}

/** Whether its sources can be compiled without the submission. */
export function isCompiledApart(grader: Grader): boolean {
  const includes = (source: GraderFile): string[] =>
    Array.from(readText(graderBytes(grader, source)).matchAll(INCLUDE_LINE), ([, name]) => name);
  return !grader.sources.flatMap(includes).includes(grader.submissionName ?? '');
}

/** The grader for C++, for a judge that takes no other. */
export function cppGrader(from: Export): Grader {
  const { graders = [] } = from.problem;
  const grader =
    graders.find(({ languages }) => languages?.includes('cpp')) ?? graders.find(({ languages }) => !languages);
  if (!grader) throw from.cannot('a grader that is not for C++');
  if (!isCompiledApart(grader)) throw from.cannot('a grader that includes the submission');
  const others = graders
    .filter((other) => other !== grader)
    .flatMap(({ languages = [] }) => BUILT_IN_LANGUAGES[languages[0]]?.name ?? []);
  if (others.length > 0) from.notes.add(`Only C++ has its grader there, and not ${others.join(', ')}.`);
  return grader;
}

/** Each test's file name, without its ending. In an output-only problem it stays that of the output, if all such are `allowed`. */
export function testStems(
  from: Export,
  tests: readonly ProblemTest[],
  allowed: RegExp,
  ending: string = '.out',
): string[] {
  const numbers = tests.map((_, position) => testNumber(position, tests.length));
  const { outputOnly } = from.problem;
  if (!outputOnly) return numbers;
  const names = outputNames(from.tests);
  const own = tests.map(({ name }) => posix.parse(names.get(name)?.[0] ?? ''));
  const stems = own.map(({ name }) => name);
  const isKept =
    stems.every((stem) => allowed.test(stem)) && new Set(stems.map((stem) => stem.toLowerCase())).size === stems.length;
  const chosen = isKept ? stems : numbers;
  if (!isKept || own.some(({ ext }) => ext !== ending))
    from.notes.add(`There, the outputs to hand in are ${chosen[0]}${ending} and so on.`);
  return chosen;
}
