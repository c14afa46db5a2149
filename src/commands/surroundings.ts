// What the user did not name, and what lies beside their source or their tests supplies.

import { basename, dirname, join, parse, resolve } from 'node:path';
import { languageOfExtension } from '../build/source.ts';
import { UsageError } from '../core/errors.ts';
import type { Host } from '../exec/host.ts';
import { isFile } from '../files/paths.ts';
import { entriesOf } from '../files/walk.ts';
import { holdsProblemFile, isOwnFolder } from '../problem/open.ts';
import { isDialogue, type Problem } from '../problem/problem.ts';
import type { Overrides } from '../task/overrides.ts';

/** The overrides that were found, and the problem to take where there is no other. */
export interface Surroundings extends Overrides {
  readonly problem?: Problem;
}

/** Looks for what a call needs. `problem` is undefined where none was named or found. */
export type Finder = (problem: Problem | undefined, host: Host) => Surroundings | Promise<Surroundings>;

/** The folder of the user's own sources. A class has none: what contestants hand in must not choose the tests. */
export function sourceFolder(programs: readonly string[]): string | undefined {
  if (!Array.isArray(programs) || !programs.every(isFile)) return undefined;
  const [folder, ...others] = new Set(programs.map((path) => resolve(dirname(path))));
  return others.length === 0 ? folder : undefined;
}

/** The problem whose problem.yaml lies among the tests, beside them, or beside the `tests` folder that they are part of. */
export function problemOfTests(testsPath: string, { onEvent }: Host): string | undefined {
  const path = resolve(testsPath);
  const folders = [path, dirname(path), /^(.*)[/\\]tests[/\\]/.exec(path)?.[1] ?? []].flat();
  const folder = folders.find(holdsProblemFile);
  if (folder === undefined || isOwnFolder(folder)) return folder;
  onEvent({ type: 'notice', message: `The rules in ${join(folder, 'problem.yaml')} apply only with -p ${folder}.` });
  return undefined;
}

/** `a_brute.py` for a.cpp, or else `brute.py`. */
function bruteBeside(program: string, { languages }: Host): string | undefined {
  const { dir, name: stem, base } = parse(program);
  const sources = entriesOf(dir || '.')
    .map(({ name }) => name)
    .filter((name) => name !== base && languageOfExtension(name, languages));
  for (const wanted of [`${stem}_brute`, `${stem}-brute`, `${stem}.brute`, 'brute']) {
    const names = sources.filter((name) => parse(name).name.toLowerCase() === wanted.toLowerCase()).sort();
    if (names.length > 1)
      throw new UsageError(`both ${names.join(' and ')} lie beside ${base}: choose with --reference`);
    if (names.length === 1) return join(dir, names[0]);
  }
  return undefined;
}

/** For a.cpp, the format a.fmt and a brute force beside it, unless the options or the problem have their own. */
export function stressFinder({ program, input, gen, reference }: Overrides): Finder {
  return (problem, host) => {
    if (program === undefined || !isFile(program) || problem?.puzzle) return {};
    const format = join(dirname(program), `${parse(program).name}.fmt`);
    const hasInputs = (input ?? gen ?? problem?.format ?? problem?.generators) !== undefined;
    const foundInput = !hasInputs && isFile(format) ? format : undefined;
    const needsReference =
      (hasInputs || foundInput) && !(reference ?? problem?.reference) && !(problem && isDialogue(problem));
    const foundReference = needsReference ? bruteBeside(program, host) : undefined;
    const found = [foundInput ?? [], foundReference ?? []].flat().map((path) => basename(path));
    if (found.length > 0) host.onEvent({ type: 'notice', message: `Using ${found.join(' and ')}, beside ${program}.` });
    return { input: foundInput ?? input, reference: foundReference ?? reference };
  };
}
