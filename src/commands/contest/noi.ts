// `--rules noi`: what is otherwise only remarked on costs the points that it would at NOI.

import { statSync } from 'node:fs';
import { basename, parse } from 'node:path';
import type { BuiltProgram } from '../../build/builder.ts';
import type { BuildOptions } from '../../build/options.ts';
import { languageOfExtension } from '../../build/source.ts';
import { UsageError } from '../../core/errors.ts';
import { fileIoOf, ioStem, parseIo } from '../../core/file-io.ts';
import type { ProblemTest } from '../../core/test.ts';
import { formatCount, formatSize, KIB } from '../../core/units.ts';
import { isFile } from '../../files/paths.ts';
import type { Problem } from '../../problem/problem.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { SubmissionError } from '../../report/schema/judge.ts';
import type { RuleOverrides } from '../../task/overrides.ts';
import { limitsOf } from '../../task/submission.ts';
import type { Task } from '../../task/task.ts';
import { withTimeLimit } from '../../task/time-limit.ts';
import type { FileFinder } from '../class/find.ts';
import { faulty, type SubmissionFile } from '../class/listing.ts';
import { misplacement } from '../class/sources.ts';
import type { Call } from '../entrance.ts';

export const NOI_STANDARD = 'c++14';
const MAX_SOURCE_BYTES = 100 * KIB;

/** What `judge` was told. */
interface Request extends RuleOverrides {
  readonly programs: readonly string[];
  readonly task?: string;
  readonly rules?: string;
}

function loneProgram({ programs }: Request): string | undefined {
  return programs.length === 1 && isFile(programs[0]) ? programs[0] : undefined;
}

/** Programs must use files: the problem's, or else those of its name. */
function withFilesOnly(problem: Problem, options: Request): Problem {
  // Only an ordinary problem has the files of its name. The other types say how a program reads and writes.
  const { interactor = options.interactor, graders, outputOnly, passes } = problem;
  if (interactor ?? graders ?? outputOnly ?? passes) return problem;
  const { input, output, orStreams } = fileIoOf(options.io === undefined ? problem.io : parseIo(options.io));
  if (options.io !== undefined && (orStreams || !input || !output))
    throw new UsageError(`--rules noi allows no standard streams, and --io ${options.io} has them`);
  if (input && output) return { ...problem, io: parseIo(`${input},${output}`) };
  const lone = loneProgram(options);
  const name = options.task ?? (problem.origin === 'anonymous' ? lone && parse(lone).name : problem.id);
  if (!name) throw new UsageError("--rules noi needs the task's name, for its files: add --task NAME");
  return { ...problem, io: parseIo(`${input ?? `${name}.in`},${output ?? `${name}.out`}`) };
}

function refusalOf({ path, misplaced }: SubmissionFile): SubmissionError | undefined {
  if (misplaced) return faulty('missing', misplaced);
  const sizeBytes = isFile(path) ? statSync(path).size : 0;
  if (sizeBytes <= MAX_SOURCE_BYTES) return undefined;
  return faulty('unusable', `The source has ${formatCount(sizeBytes)} bytes, over the limit of 100 KB.`);
}

/** `-O2` and `-static` are the defaults. ONLINE_JUDGE is not defined at NOI, and many hide their `freopen` from it. */
function noiBuildOptions({ host, sourceOptions }: Task, path: string): BuildOptions {
  const { language: id, std, flags = [] } = sourceOptions;
  const { c, cpp } = host.languages;
  const language = id === undefined ? languageOfExtension(path, host.languages) : host.languages[id];
  if (language !== c && language !== cpp) return {};
  return { std: std ?? (language === cpp ? NOI_STANDARD : undefined), flags: ['-UONLINE_JUDGE', ...flags] };
}

/** A static array counts whether it is touched or not. */
function staticMemoryResult(task: Task, built: BuiltProgram, test: ProblemTest): TestResult | undefined {
  const { staticMemoryKiB = 0, sanitized } = built;
  const { memoryKiB } = limitsOf(task, test);
  if (sanitized || staticMemoryKiB <= memoryKiB) return undefined;
  const message = `its static arrays take ${formatSize(staticMemoryKiB * KIB)}, over the limit of ${formatSize(memoryKiB * KIB)}`;
  return {
    name: test.name,
    verdict: 'MLE',
    cpuMs: 0,
    wallMs: 0,
    memoryKiB: staticMemoryKiB,
    limits: test.limits,
    message,
  };
}

function underNoiRules(task: Task, files: readonly SubmissionFile[], options: Request): SubmissionFile[] {
  // A misplaced output costs only its own test.
  if (task.problem.outputOnly)
    return files.map((file) => ({
      ...file,
      outputs: file.outputs?.placed ? { all: file.outputs.placed } : file.outputs,
    }));
  const name = options.task ?? ioStem(task.problem.io);
  const lone = loneProgram(options);
  const misplaced = lone && name ? misplacement(basename(lone), [name]) : undefined;
  return files.map((file) => ({
    ...file,
    error: file.error ?? refusalOf({ misplaced, ...file }),
    buildOptions: noiBuildOptions(task, file.path),
    foregone: (built, test) => staticMemoryResult(task, built, test),
  }));
}

/** The two things that rules change: the problem, and what is made of each submission. */
export function rulesFor(options: Request): {
  prepare: Call['prepare'];
  applyTo: (findFiles: FileFinder) => FileFinder;
} {
  requireKnownRules(options.rules);
  return {
    // The problem's own solutions use the problem's own streams or files.
    prepare: async (problem, overrides, host) => withFilesOnly(await withTimeLimit(problem, overrides, host), options),
    applyTo: (findFiles) => async (task) => underNoiRules(task, await findFiles(task), options),
  };
}

export function requireKnownRules(rules: unknown): void {
  if (rules !== undefined && rules !== 'noi') throw new UsageError(`there are no rules "${rules}"; there is only noi`);
}
