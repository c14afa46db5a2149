// `grader` in problem.yaml: a source, a list of sources and headers, or `files` with the `module` that they import.

import { readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import * as v from 'valibot';
import { HEADER, includesIn } from '../../build/headers.ts';
import type { Grader, GraderFile } from '../../core/task-types.ts';
import { isFile, liesWithin } from '../../files/paths.ts';
import { listOf, matching, section } from '../../files/yaml/fields.ts';
import { builtInIdOf } from '../language-id.ts';
import { pathIn } from './program-fields.ts';

/** The languages of the submissions that a grader in each language serves. */
const SERVED = { c: ['c'], cpp: ['cpp'], python: ['python', 'pypy'], java: ['java'] } as const;

interface WrittenGrader {
  readonly files: readonly string[];
  readonly module?: string;
}

export function graderField(folder: string): v.GenericSchema<unknown, WrittenGrader> {
  const expand = (value: unknown): unknown =>
    typeof value === 'string' || Array.isArray(value) ? { files: [value].flat() } : value;
  const keys = section({
    files: listOf(pathIn(folder)),
    module: v.optional(matching(/^[A-Za-z_]\w*$/, 'a name that Python can import')),
  });
  return v.pipe(v.unknown(), v.transform(expand), keys);
}

/** The headers beside these sources that they include themselves. */
function includedHeaders(sources: readonly GraderFile[], folder: string): GraderFile[] {
  const found = sources.flatMap(({ path }) =>
    includesIn(readFileSync(path)).map(({ included }) => ({ name: included, path: join(dirname(path), included) })),
  );
  const own = found.filter(({ name, path }) => HEADER.test(name) && isFile(path) && liesWithin(path, folder));
  const headers = own.map(({ path }) => ({ name: basename(path), path })).filter(({ name }) => name !== 'testlib.h');
  return [...new Map(headers.map((header) => [header.name, header])).values()];
}

/** One for each language that has sources. */
export function gradersOf(
  { files, module = 'solution' }: WrittenGrader,
  folder: string,
  fault: (message: string) => Error,
): Grader[] {
  const all = files.map((path) => ({ name: basename(path), path }));
  const idOf = ({ name }: GraderFile): string | undefined => Object.keys(SERVED).find((id) => id === builtInIdOf(name));
  const stray = all.find((file) => !isFile(file.path) || !(idOf(file) ?? HEADER.test(file.name)));
  if (stray) throw fault(`${stray.name} is neither a header nor a source in C, C++, Python or Java`);
  const twin = all.find(({ name }, position) => all.findIndex((other) => other.name === name) < position);
  if (twin) throw fault(`two files are named ${twin.name}`);
  if (!all.some(idOf)) throw fault('name at least one source');
  const listed = all.filter((file) => !idOf(file));
  return Object.entries(SERVED).flatMap(([id, languages]): Grader[] => {
    const sources = all.filter((file) => idOf(file) === id);
    if (sources.length === 0) return [];
    const isNative = id === 'c' || id === 'cpp';
    const headers = !isNative ? [] : listed.length > 0 ? listed : includedHeaders(sources, folder);
    // Any of them could hold a secret.
    if (listed.length === 0 && headers.length > 1) {
      const names = headers.map(({ name }) => name).join(' and ');
      throw fault(
        `it includes ${names}; list those that submissions may include, as [${sources[0].name}, ${headers[0].name}]`,
      );
    }
    const [{ name: entry }] = sources;
    const submissionName = id === 'java' ? undefined : module + extname(entry);
    if (all.some(({ name }) => name === submissionName)) throw fault(`${submissionName} is the name of the submission`);
    return [{ languages, sources, headers, entry, submissionName }];
  });
}
