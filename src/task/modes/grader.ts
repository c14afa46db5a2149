// The jury's code that is built with a submission. Its sources are kept from the submission, and from every message.

import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { BuiltProgram } from '../../build/builder.ts';
import { includesIn } from '../../build/headers.ts';
import type { Language } from '../../build/language.ts';
import type { BuildOptions } from '../../build/options.ts';
import { languageOfExtension, readSource } from '../../build/source.ts';
import type { LanguageTable } from '../../build/table.ts';
import { digestOf } from '../../core/digest.ts';
import { unreadable } from '../../core/errors.ts';
import type { ProgramSource } from '../../core/program.ts';
import type { Grader, GraderFile } from '../../core/task-types.ts';
import type { Build } from '../../exec/host.ts';
import { filled } from '../../files/constants.ts';
import { isFile, isFolder, liesWithin } from '../../files/paths.ts';
import { entriesOf } from '../../files/walk.ts';
import { withBytecode } from './grader/bytecode.ts';
import { including } from './grader/included.ts';
import { withObjects } from './grader/objects.ts';
import type { GradedBuild, GraderSite } from './grader/parts.ts';
import { asPrograms } from './grader/programs.ts';
import { byScripts } from './grader/scripts.ts';
import { together } from './grader/together.ts';

/** A script's own interpreter makes a copy of its language, so names are compared. */
function graderFor(
  graders: readonly Grader[],
  language: Language | undefined,
  table: LanguageTable,
): Grader | undefined {
  const serves = ({ languages }: Grader): boolean => !!languages?.some((id) => table[id]?.name === language?.name);
  return (language && graders.find(serves)) ?? graders.find(({ languages }) => !languages);
}

function readFiles(files: readonly GraderFile[], { constants }: Grader): Map<string, Buffer> {
  return new Map(
    files.map(({ name, path }) => {
      try {
        return [name, constants ? filled(readFileSync(path), constants) : readFileSync(path)];
      } catch (error) {
        throw unreadable(path, error);
      }
    }),
  );
}

/** A compile error that needs no compiler. */
function refused(path: string, language: string, reason: string): BuiltProgram {
  const digest = (): string => digestOf([reason, language]);
  return {
    path,
    language,
    compilerOutput: `${reason}\n`,
    digest,
    buildDigest: digest,
    command: undefined,
    sanitized: false,
  };
}

function noGrader({ problem, host }: GraderSite): string {
  const ids = problem.graders?.flatMap(({ languages = [] }) => languages) ?? [];
  const names = new Set(ids.map((id) => host.languages[id]?.name ?? id));
  return `${problem.id} has a grader only for ${[...names].join(', ')}.`;
}

/** `submitted` are the contestant's sources, where the grader names them. */
function buildWithGrader(job: GradedBuild, submitted: readonly GraderFile[]): Promise<BuiltProgram> {
  const { task, grader, language, path, options, sources, build } = job;
  const { c, cpp, python } = task.host.languages;
  const entry = grader.sources.find(({ name }) => name === grader.entry);
  if (grader.style === 'scripts') return byScripts(job);
  if (grader.style === 'programs' && entry) return asPrograms(job, entry, submitted);
  if (sources.size === 0) return build(path, options);
  const name = grader.submissionName ?? basename(path);
  const isIncluded = [...sources.values()].flatMap(includesIn).some(({ included }) => included === name);
  const isNative = language === c || language === cpp;
  if (isNative && !isIncluded) return withObjects(job);
  if (isNative && entry) return including(job, entry);
  return language.hook && language.hook === python.hook ? withBytecode(job) : together(job);
}

/** Builds the graders of one task into its submissions. */
export class Graders {
  readonly #task: GraderSite;
  readonly #parts = new Map<string, Promise<BuiltProgram>>();

  constructor(task: GraderSite) {
    this.#task = task;
  }

  /** A solution's folder may hold its own copy of the grader, and need not have a `main` of its own. */
  withOwnEntry(program: ProgramSource): ProgramSource {
    const { problem, host } = this.#task;
    if (program.entry !== undefined || !isFolder(program.path)) return program;
    const names = entriesOf(program.path).map(({ name }) => name);
    const own = names.sort().flatMap((name) => {
      const language = languageOfExtension(name, host.languages);
      const grader = language && graderFor(problem.graders ?? [], language, host.languages);
      const isOwn = grader?.entry !== undefined && !grader.sources.some((source) => source.name === name);
      return isOwn ? [{ name, isNamed: name === grader.submissionName }] : [];
    });
    return { ...program, entry: (own.find(({ isNamed }) => isNamed) ?? own.at(0))?.name };
  }

  /** A program that `mayStandAlone` is built as it is, if no grader serves its language. */
  async build(build: Build, path: string, given: BuildOptions, mayStandAlone: boolean): Promise<BuiltProgram> {
    const { problem, host } = this.#task;
    const table = host.languages;
    const { language, bytes } = readSource(path, table, given.language);
    const grader = graderFor(problem.graders ?? [], language, table);
    if (!grader && !mayStandAlone) return refused(path, language?.name ?? 'executable', noGrader(this.#task));
    if (!grader || !language) return build(path, given);
    const folder = dirname(path);
    const submitted = (grader.submitted ?? []).map((file, at) => ({
      ...file,
      path: at === 0 ? path : join(folder, file.path),
    }));
    const lacking = submitted.find((file) => !isFile(file.path) || !liesWithin(file.path, folder));
    if (lacking) return refused(path, language.name, `${basename(lacking.path)} must lie beside ${basename(path)}.`);
    const others = grader.style === 'programs' ? [] : submitted.slice(1);
    const [sources, headers] = [readFiles(grader.sources, grader), readFiles(grader.headers, grader)];
    const own = [...(given.companions ?? []), ...readFiles(others, grader)].filter(([name]) => !sources.has(name));
    const flags = [...others.map(({ name }) => name), ...(given.flags ?? [])].filter((flag) => !sources.has(flag));
    const options = {
      ...given,
      companions: new Map([...own, ...headers]),
      // The long form names the compiler's own folder.
      flags: language === table.c || language === table.cpp ? ['--include-directory=.', ...flags] : flags,
    };
    const job = {
      task: this.#task,
      grader,
      language,
      path,
      bytes,
      sources,
      headers,
      options,
      build,
      parts: this.#parts,
    };
    const data = [...headers].filter(([name]) => problem.runsAmongFiles || grader.dataNames?.includes(name));
    return { ...(await buildWithGrader(job, submitted)), workFiles: new Map(data) };
  }
}
