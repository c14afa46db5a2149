// What config.yaml says of extra files, of handing in outputs and of passes.

import { posix } from 'node:path';
import { HEADER } from '../../../build/headers.ts';
import { languageOfExtension } from '../../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../../build/table.ts';
import type { Grader, GraderFile } from '../../../core/task-types.ts';
import type { Problem } from '../../problem.ts';
import type { Package } from '../package.ts';
import type { Config } from './config.ts';
import { COMPILE_SCRIPT, RUN_SCRIPT } from './languages.ts';

export function extraFiles(folder: Package, configFile: string, names: readonly string[] = []): GraderFile[] {
  return names.map((name) => {
    const file = posix.join(posix.dirname(configFile), name);
    if (!folder.has(file)) throw folder.fault(configFile, `there is no extra file ${name}`);
    return { name: posix.basename(name), path: folder.path(file) };
  });
}

/** Hydro lays the files beside a submission in any language, and only a script builds any of them. */
function graderOf(files: readonly GraderFile[], hydroIds: readonly string[] | undefined): Grader {
  const isCode = ({ name }: GraderFile): boolean => languageOfExtension(name, BUILT_IN_LANGUAGES) !== undefined;
  const hasScript = files.some(({ name }) => name === COMPILE_SCRIPT || name === RUN_SCRIPT);
  const sources = hasScript ? files.filter(isCode) : [];
  return {
    sources,
    headers: files.filter((file) => !sources.includes(file)),
    // execute.sh gets every file anyway.
    dataNames: files.some(({ name }) => name === RUN_SCRIPT)
      ? []
      : files.filter((file) => !isCode(file) && !HEADER.test(file.name)).map(({ name }) => name),
    style: hasScript ? 'scripts' : undefined,
    hydroIds,
  };
}

export function typeOf(
  folder: Package,
  configFile: string,
  config: Config,
): Pick<Problem, 'graders' | 'outputOnly' | 'passes'> {
  const { type = 'default', multi_pass: count = 0, checker_type: checkerType } = config;
  if (
    count > 1 &&
    type !== 'interactive' &&
    (type !== 'default' || (checkerType !== 'testlib' && checkerType !== 'kattis'))
  )
    throw folder.fault(configFile, 'multi_pass needs an interactor, or a testlib or kattis checker of a program');
  if (type === 'submit_answer') return { outputOnly: config.subType === 'multi' ? {} : { isOneFile: true } };
  const files = extraFiles(folder, configFile, config.user_extra_files);
  return {
    graders: files.length > 0 ? [graderOf(files, config.langs)] : undefined,
    passes: count > 1 ? { count, style: 'hydro' } : undefined,
  };
}

/** The file to take from a submitted zip: `filename` with the case's id for `#`, or else what the input holds. */
export function outputNameOf(
  folder: Package,
  config: Config,
  caseId: number,
  inputFile: string | undefined,
): string | undefined {
  const { type, subType, filename = '' } = config;
  if (type !== 'submit_answer' || subType !== 'multi') return undefined;
  if (/^[\w#.-]+$/.test(filename)) return filename.replace('#', String(caseId));
  return inputFile && folder.text(inputFile).replace(/[^\w.-]/g, '');
}
