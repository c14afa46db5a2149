// Every call that takes a problem comes through here, and leaves with a task.

import type { SourceOptions } from '../build/options.ts';
import type { Limits } from '../core/limits.ts';
import { type OptionNames, refuseUnknownOptions } from '../core/options.ts';
import { createHost, HOST_OPTIONS, type Host, type HostOptions, lendHost } from '../exec/host.ts';
import { isFile } from '../files/paths.ts';
import { anonymousProblem, DEFAULT_PROBLEM, isOwnFolder, openProblem } from '../problem/open.ts';
import type { Problem } from '../problem/problem.ts';
import { SpareBoxes } from '../runner/spare-boxes.ts';
import type { InputOverrides, LimitOverrides, Overrides, RuleOverrides } from '../task/overrides.ts';
import { type Task, withTask } from '../task/task.ts';
import { withTimeLimit } from '../task/time-limit.ts';
import { type Finder, problemOfTests, sourceFolder } from './surroundings.ts';

/** What every call that takes a problem accepts. */
export interface ProblemOptions extends HostOptions, LimitOverrides {
  /** A built-in id, a folder, a zip, or what `openProblem` gave. Default: what lies beside the tests or the source. */
  readonly problem?: Problem | string;
  /** Shares its jobs and its builds with other calls. Its own `jobs`, `backend`, `sandbox` and `languagesFile` apply. */
  readonly host?: Host;
}

/** What every call that runs the user's programs accepts. */
export interface RunOptions extends ProblemOptions, RuleOverrides, SourceOptions {}

/** What `judge` and `run` share. */
export interface DebugOptions {
  /** Builds with the sanitizers and `-DLOCAL`. What they find is RE. */
  readonly debug?: boolean;
  /** Looks for the cause of the first failure of each kind. Default: only where one program is named. */
  readonly diagnose?: boolean;
}

/** What `judge`, `check` and `gen` share. */
export interface CacheOptions {
  /** False runs everything again. A program that is named by itself always is. */
  readonly cache?: boolean;
}

export const DEBUG_OPTIONS: OptionNames<DebugOptions> = { debug: true, diagnose: true };
export const PROBLEM_OPTIONS: OptionNames<ProblemOptions> = {
  ...HOST_OPTIONS,
  problem: true,
  host: true,
  limits: true,
  timeFactor: true,
  juryTimeMs: true,
  testlib: true,
  allowRead: true,
};
export const RULE_OPTIONS: OptionNames<RuleOverrides> = {
  checker: true,
  checkerProtocol: true,
  interactor: true,
  interactorProtocol: true,
  io: true,
};
export const RUN_OPTIONS: OptionNames<RunOptions> = {
  ...PROBLEM_OPTIONS,
  ...RULE_OPTIONS,
  language: true,
  std: true,
  flags: true,
};
export const INPUT_OPTIONS: OptionNames<InputOverrides> = {
  input: true,
  where: true,
  gen: true,
  maxSize: true,
  reference: true,
  validator: true,
};
/** A compiler and a program, for each of two languages. */
const SPARE_BOXES_PER_JOB = 4;
const LIMIT_NAMES: OptionNames<Limits> = { timeMs: true, memoryKiB: true, outputBytes: true };

export interface Call {
  readonly name: string;
  readonly optionNames: object;
  /** The user's sources, beside which a problem.yaml is looked for. Default: the option `program`. */
  readonly programs?: readonly string[];
  /** It runs many programs. Earlier results may stand in for runs, and a box may serve one program after another. */
  readonly reusesResults?: boolean;
  /** Supplies what the options leave open. */
  readonly find?: Finder;
  /** The call's last word on the problem, before it becomes a task. Default: its time limit is made known. */
  readonly prepare?: (problem: Problem, overrides: Overrides, host: Host) => Problem | Promise<Problem>;
  /** Throws if the call cannot work on this task, before a submission is built. */
  readonly demand?: (task: Task) => Promise<unknown>;
}

/** A host for several calls to share. */
export async function openHost(options: HostOptions = {}): Promise<Host> {
  refuseUnknownOptions(options, HOST_OPTIONS, 'openHost');
  return createHost(options);
}

/** The folder of the problem that the user means without naming it. */
function impliedProblem({ programs }: Call, options: Overrides, host: Host): string | undefined {
  const { tests, program, gen, input } = options;
  if (tests !== undefined) return problemOfTests(tests, host);
  // With programs to judge, `input` only validates their tests.
  if (!programs && (gen ?? input) !== undefined) return undefined;
  const folder = sourceFolder(programs ?? (program === undefined ? [] : [program]));
  return folder !== undefined && isOwnFolder(folder) ? folder : undefined;
}

function fallbackProblem({ tests, gen, input }: Overrides, host: Host): Problem | Promise<Problem> {
  const standIn = tests ?? gen ?? (input && (isFile(input) ? input : 'input'));
  return standIn === undefined ? openProblem(DEFAULT_PROBLEM, host) : anonymousProblem(standIn);
}

/** Resolves the problem and the options, lends the task to `work`, and closes all that was opened. */
export async function enter<Result>(
  call: Call,
  options: ProblemOptions & Overrides & CacheOptions,
  work: (task: Task) => Promise<Result>,
): Promise<Result> {
  const { name, optionNames, find, prepare = withTimeLimit, demand } = call;
  refuseUnknownOptions(options, optionNames, name);
  refuseUnknownOptions(options.limits ?? {}, LIMIT_NAMES, 'limits');
  // What a program may read besides its input can change unseen.
  const isCached = call.reusesResults && options.cache !== false && !options.allowRead?.length;
  const cache = isCached ? new (await import('../exec/result-cache.ts')).ResultCache() : undefined;
  const shared = options.host ? lendHost(options.host, options) : await createHost(options);
  const spares = call.reusesResults ? new SpareBoxes(SPARE_BOXES_PER_JOB * shared.jobs) : undefined;
  const host = { ...shared, cache, runner: spares ? async () => spares.serving(await shared.runner()) : shared.runner };
  const given = options.problem ?? impliedProblem(call, options, host);
  const opened = typeof given === 'string' ? await openProblem(given, host) : given;
  try {
    const surroundings = await find?.(opened, host);
    const overrides = { ...options, ...surroundings };
    const problem = opened ?? surroundings?.problem ?? (await fallbackProblem(overrides, host));
    return await withTask(await prepare(problem, overrides, host), overrides, host, async (task) => {
      await demand?.(task);
      return work(task);
    });
  } finally {
    if (opened !== given) opened?.close?.();
    cache?.close();
    await spares?.close();
  }
}

/** Adds to a report how long it took to make. */
export async function timed<Result>(work: () => Promise<Result>): Promise<Result & { durationMs: number }> {
  const startedAtMs = performance.now();
  return { ...(await work()), durationMs: Math.round(performance.now() - startedAtMs) };
}
