// A C or C++ grader that includes the submission. One compiler gets both, and the submission could have it read any
// file that it can name. So the grader lies in a folder whose name is a digest of the two, which a submission cannot
// know beforehand: to write it down would change it.

import { basename, extname } from 'node:path';
import type { BuiltProgram } from '../../../build/builder.ts';
import { plainSource } from '../../../build/source-text.ts';
import { digestOf } from '../../../core/digest.ts';
import type { GraderFile } from '../../../core/task-types.ts';
import { type GradedBuild, gathered, withoutFiles } from './parts.ts';
import { withoutQuotes } from './together.ts';

/** This macro would tell the folder. So would `__FILE__`, but for the `#line` that each file starts with. */
const NO_BASE_FILE = ['-Wno-builtin-macro-redefined', '-U__BASE_FILE__'];

/** Messages and traces give this name for the code, wherever it lies. */
function named(name: string, code: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`#line 1 ${JSON.stringify(name)}\n`), plainSource(code)]);
}

export async function including(job: GradedBuild, entry: GraderFile): Promise<BuiltProgram> {
  const { task, grader, language, path, bytes, options, sources, headers, build } = job;
  const name = grader.submissionName ?? basename(path);
  const [start, needed] = gathered(job, entry);
  const secrets = new Map([...needed, ...sources].filter(([other]) => !headers.has(other) && other !== name));
  // A diagnosis knows the submission by the language's usual name, and the compiler quotes the file of that name.
  const { source } = language;
  const shown = new Map([...(options.companions ?? []), [name, named(source, bytes)], [source, bytes]]);
  const folder = digestOf(
    [...shown.keys()],
    [...secrets.values(), ...shown.values()].map((code) => [code]),
  );
  const hidden = [...secrets].map(([file, code]) => {
    const place = file === source ? `grader${extname(source)}` : file;
    return [`${folder}/${file}`, named(place, code)] as const;
  });
  const built = await build(start, {
    ...options,
    language: language === task.host.languages.c ? 'c' : 'cpp',
    adapt: () => ({ ...language, source: `.empty${extname(source)}`, keepsName: false }),
    sourceBytes: Buffer.alloc(0),
    localHeaders: false,
    // An early notice of an error would quote the grader.
    ownSource: false,
    companions: new Map([...shown, ...hidden]),
    flags: [`${folder}/${entry.name}`, ...NO_BASE_FILE, ...(options.flags ?? [])],
  });
  const log = withoutQuotes(built.compilerOutput, secrets.values(), bytes).replaceAll(`${folder}/`, '');
  const compilerOutput = log.replace(new RegExp(`(?<![\\w/])${source}\\b`, 'g'), () => basename(path));
  return withoutFiles(
    { ...built, path, compilerOutput },
    hidden.map(([file]) => file),
  );
}
