import { existsSync } from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { resolve } from 'node:path';
import { builtInChecker, CHECKER_NAMES } from '../../checkers/index.ts';
import { lines } from '../../checkers/lines.ts';
import type { Checker } from '../core/checker.ts';
import { UsageError } from '../core/errors.ts';
import type { WorkOptions } from '../core/events.ts';
import { DEFAULT_LIMITS, type Limits } from '../core/limits.ts';
import { cachePath, configPath, packagePath } from '../core/paths.ts';
import type { Problem } from '../core/problem.ts';
import { Builder, type BuildOptions, type BuiltProgram } from '../runner/languages/builder.ts';
import { BUILT_IN_LANGUAGES, type LanguageTable } from '../runner/languages/table.ts';
import { type RunnerOptions, selectRunner } from '../runner/select.ts';
import type { JudgingRules } from './contestant.ts';
import { Executor, type ExecutorSite } from './executor.ts';
import { JobPool } from './pool.ts';

const MAX_JOBS = 1024;

/** What every call that runs programs accepts. */
export interface RunOptions extends WorkOptions, RunnerOptions, BuildOptions {
  /** Each replaces the problem's own. */
  readonly limits?: Partial<Limits>;
  /** Multiplies the time limit, for a machine that is slower or faster than the real judge. */
  readonly timeFactor?: number;
  /** The name of a built-in checker, or a function. Default: the problem's. */
  readonly checker?: string | Checker;
  /** Programs read `<io>.in` and write `<io>.out`. */
  readonly io?: string;
  /** Files and folders that programs and compilers may read in the sandbox. */
  readonly allowRead?: readonly string[];
  /** Extends the language table. Default: languages.yaml in the configuration folder, if there is one. */
  readonly languagesFile?: string;
}

/** The settings and the machinery that all the programs of one call share. */
export interface Session extends ExecutorSite {
  readonly limits: Limits;
  readonly timeFactor: number;
  readonly rules: JudgingRules;
  /** What a resumed or merged job must agree on, besides its program and inputs. */
  readonly settings: unknown;
  readonly languages: LanguageTable;
  /** Builds in the pool. `options` default to the call's own. */
  build(path: string, options?: BuildOptions): Promise<BuiltProgram>;
  /** Undefined for a program that did not compile. The caller closes it. */
  start(program: BuiltProgram, limits?: Limits): Executor | undefined;
}

function positive(name: string, value: number): number {
  if (value > 0 && Number.isFinite(value)) return value;
  throw new UsageError(`${name} must be a positive number, not ${value}`);
}

export function limitsFor(problem: Problem | undefined, { limits = {}, timeFactor = 1 }: RunOptions): Limits {
  const own = problem?.limits ?? DEFAULT_LIMITS;
  const chosen = (name: keyof Limits): number => positive(`limits.${name}`, limits[name] ?? own[name]);
  return {
    timeMs: Math.max(1, Math.round(chosen('timeMs') * positive('the time factor', timeFactor))),
    memoryKiB: Math.ceil(chosen('memoryKiB')),
    outputBytes: Math.ceil(chosen('outputBytes')),
  };
}

function rulesFor(problem: Problem | undefined, options: RunOptions): JudgingRules {
  const wanted = options.checker ?? problem?.checker ?? lines;
  const checker = typeof wanted === 'string' ? builtInChecker(wanted) : wanted;
  if (!checker) throw new UsageError(`unknown checker "${wanted}"; there are ${CHECKER_NAMES.join(', ')}`);
  if (typeof checker !== 'function') throw new UsageError(`${checker.program.path}: checker programs cannot be run`);
  const io = options.io?.replace(/\.(in|out)$/, '') ?? problem?.io;
  if (io !== undefined && !/^[^/\\\0]{1,200}$/.test(io)) throw new UsageError(`--io takes a plain name, not "${io}"`);
  return { checker, io };
}

async function languagesFor({ languagesFile }: RunOptions): Promise<LanguageTable> {
  const path = languagesFile ?? configPath('languages.yaml');
  if (languagesFile === undefined && !existsSync(path)) return BUILT_IN_LANGUAGES;
  return (await import('./language-file.ts')).readLanguageFile(path);
}

function readablePaths({ allowRead = [] }: RunOptions): string[] {
  const missing = allowRead.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UsageError(`--allow-read ${missing}: no such file or folder`);
  return allowRead.map((path) => resolve(path));
}

/** `secretPaths` hold answers, and stay unreadable wherever they lie. */
export async function openSession(
  problem: Problem | undefined,
  options: RunOptions,
  secretPaths: readonly string[] = [],
): Promise<Session> {
  const { timeFactor = 1, signal, jobs = availableParallelism() } = options;
  if (!Number.isInteger(jobs) || jobs < 1 || jobs > MAX_JOBS) {
    throw new UsageError(`the number of jobs must be from 1 to ${MAX_JOBS}, not ${jobs}`);
  }
  const limits = limitsFor(problem, options);
  const rules = rulesFor(problem, options);
  const languages = await languagesFor(options);
  const readable = readablePaths(options);
  const runner = await selectRunner(options);
  const ownPaths = [packagePath('problems'), packagePath('testdata'), cachePath(), homedir()];
  const hidden = [...secretPaths, ...(problem ? [problem.folder] : []), ...ownPaths];
  const builder = new Builder({ runner, languages, readable, hidden, timeFactor, signal });
  const site = { runner, pool: new JobPool(jobs), signal };
  return {
    ...site,
    limits,
    timeFactor,
    rules,
    languages,
    settings: [problem?.id, problem?.puzzle, limits, rules.io, String(options.checker), runner.info.backend],
    build: (path, buildOptions = options) => site.pool.run('shared', () => builder.build(path, buildOptions)),
    start: ({ command, outOfMemory }, ownLimits = limits) =>
      command && new Executor(command(ownLimits), outOfMemory, site),
  };
}
