import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Builder, type BuiltProgram } from '../build/builder.ts';
import type { BuildOptions, BuildSite } from '../build/options.ts';
import { BUILT_IN_LANGUAGES, type LanguageTable } from '../build/table.ts';
import { UsageError } from '../core/errors.ts';
import { type TilejudgeEvent, WORK_OPTIONS, type WorkOptions } from '../core/events.ts';
import { once } from '../core/once.ts';
import type { OptionNames } from '../core/options.ts';
import { shownPath } from '../core/shown-path.ts';
import { configPath } from '../files/paths.ts';
import { PROGRAM_FOLDER, type Runner } from '../runner/runner.ts';
import { type RunnerOptions, selectRunner } from '../runner/select.ts';
import type { Executor } from './executor.ts';
import { JobPool } from './pool.ts';
import type { ResultCache } from './result-cache.ts';

export const MAX_JOBS = 1024;

export interface HostOptions extends WorkOptions, RunnerOptions {
  /** Extends the language table. Default: languages.yaml in the configuration folder, if there is one. */
  readonly languagesFile?: string;
  /** Called where a class or a package would be refused for want of a sandbox. True runs its programs without one. */
  readonly askToTrust?: (reason: string, signal?: AbortSignal) => Promise<boolean>;
}

export const HOST_OPTIONS: OptionNames<HostOptions> = {
  ...WORK_OPTIONS,
  backend: true,
  sandbox: true,
  languagesFile: true,
  askToTrust: true,
};

/** What outlives a call: the pool, the runner and the builds. It holds no process or file, so it needs no closing. */
export interface Host extends WorkOptions {
  readonly jobs: number;
  readonly onEvent: (event: TilejudgeEvent) => void;
  readonly pool: JobPool;
  readonly languages: LanguageTable;
  readonly builder: Builder;
  /** Present during a call that reuses earlier results. */
  readonly cache?: ResultCache;
  /** Chosen when it is first wanted, since some work runs no program. */
  readonly runner: () => Promise<Runner>;
  /** Whether the user lets every program have their rights. */
  readonly trustsPrograms: NonNullable<HostOptions['askToTrust']>;
}

async function languagesOf(languagesFile: string | undefined): Promise<LanguageTable> {
  const path = languagesFile ?? configPath('languages.yaml');
  if (languagesFile === undefined && !existsSync(path)) return BUILT_IN_LANGUAGES;
  return (await import('../build/language-file.ts')).readLanguageFile(path);
}

export async function createHost(options: HostOptions): Promise<Host> {
  const { jobs = availableParallelism(), onEvent = (): void => {}, signal, backend, sandbox } = options;
  if (!Number.isInteger(jobs) || jobs < 1 || jobs > MAX_JOBS) {
    throw new UsageError(`the number of jobs must be from 1 to ${MAX_JOBS}, not ${jobs}`);
  }
  const languages = await languagesOf(options.languagesFile);
  return {
    jobs,
    onEvent,
    signal,
    languages,
    pool: new JobPool(jobs),
    builder: new Builder(languages),
    runner: once(() => selectRunner({ backend, sandbox })),
    trustsPrograms: (sandbox === undefined && options.askToTrust) || (async () => sandbox === false),
  };
}

/** The same host, for a call that has a listener or a signal of its own. */
export function lendHost(host: Host, { onEvent = host.onEvent, signal }: WorkOptions): Host {
  return {
    ...host,
    onEvent,
    signal: signal && host.signal ? AbortSignal.any([signal, host.signal]) : (signal ?? host.signal),
  };
}

export type Build = (path: string, options: BuildOptions) => Promise<BuiltProgram>;

/** Builds in the pool, and tells the listener. `steps` makes a program that takes more than one build. */
export function buildProgram(
  host: Host,
  path: string,
  options: BuildOptions,
  site: Omit<BuildSite, 'runner' | 'signal'>,
  steps: (build: Build) => Promise<BuiltProgram> = (build) => build(path, options),
): Promise<BuiltProgram> {
  return host.pool.run('shared', async () => {
    const startedAtMs = performance.now();
    const isFromClass = options.localHeaders !== undefined;
    const wholeSite: BuildSite = {
      ...site,
      runner: await host.runner(),
      signal: host.signal,
      onRemark: (message) => host.onEvent({ type: 'notice', message }),
      isOneOfMany: isFromClass,
      onError(log) {
        // Nobody could tell whose it is, and the report gives it anyway.
        if (isFromClass) return;
        const [error] = /^.*\berror\b.*/m.exec(log) ?? [log];
        host.onEvent({ type: 'notice', message: `${error}\nTrying other language standards...` });
      },
    };
    const built = await steps((...source) => host.builder.build(...source, wholeSite));
    if (options.digestsOnly) return built;
    const { language, command, compilerOutput } = built;
    const durationMs = Math.round(performance.now() - startedAtMs);
    host.onEvent({
      type: 'build',
      program: shownPath(path),
      language,
      compiled: !!command,
      compilerOutput,
      durationMs,
    });
    return built;
  });
}

/** Somebody else's code, which the user never asked by name to run, needs the sandbox or the user's word. */
export async function requireSandbox(host: Host, rule: string, remedy: string): Promise<void> {
  const { sandboxed, notes } = (await host.runner()).info;
  const reason = [rule, ...notes].join('\n');
  if (!sandboxed && !(await host.trustsPrograms(reason, host.signal))) throw new UsageError(`${reason}\n${remedy}`);
}

/** A native program starts in about a millisecond, where an interpreter takes dozens. */
export function isNative(executor: Executor | undefined): boolean {
  return executor?.command.argv[0].startsWith(PROGRAM_FOLDER) ?? false;
}
