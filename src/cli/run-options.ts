import { split } from 'shlex';
import type { InferredOptionTypes } from 'yargs';
import { UsageError } from '../core/errors.ts';
import { CHECKER_PROTOCOLS, INTERACTOR_PROTOCOLS } from '../core/program.ts';
import { parseShard } from '../core/shard.ts';
import { KIB, parseDurationMs, parseSizeBytes } from '../core/units.ts';
import type { RunOptions } from '../index.ts';
import { askToTrust } from './ask-to-trust.ts';
import {
  choiceOption,
  eventsOption,
  integerOption,
  jobsOption,
  parsedOption,
  repeatable,
  textOption,
} from './options.ts';

function parseFactor(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new UsageError(`"${text}" is not a positive number, such as 1.5`);
}

/** On Windows a backslash is part of a path, unless a quote follows it. */
function splitWords(text: string): string[] {
  return split(
    process.platform === 'win32' ? text.replace(/'[^']*'|\\(?!")/g, (part) => (part === '\\' ? '\\\\' : part)) : text,
  );
}

function parseBackend(text: string): 'linux' | 'windows' | 'portable' {
  if (text === 'linux' || text === 'windows' || text === 'portable') return text;
  throw new UsageError(`"${text}" is not linux, windows or portable`);
}

/** The options of every command that runs programs. */
export const RUN_FLAGS = {
  'time-limit': parsedOption(
    'time-limit',
    'CPU time for a run, such as 500ms or 2s (units: ms, s, min, h)',
    parseDurationMs,
  ),
  'memory-limit': parsedOption(
    'memory-limit',
    'Peak resident memory, such as 128M (K, M and G are powers of 1024)',
    parseSizeBytes,
  ),
  'output-limit': parsedOption(
    'output-limit',
    'The most a run may write to each stream, and to its files together (default: 64M)',
    parseSizeBytes,
  ),
  'time-factor': parsedOption('time-factor', 'Multiply the time limit, for a slow machine', parseFactor),
  jobs: jobsOption,
  checker: textOption(
    'checker',
    "lines (default), luogu, exact, tokens, ignore-case, float, float:1e-4, or a checker's source",
  ),
  'checker-protocol': choiceOption(
    'checker-protocol',
    'How to call it, such as kattis (default: testlib)',
    CHECKER_PROTOCOLS,
  ),
  interactor: textOption('interactor', 'The program that solutions talk to'),
  'interactor-protocol': choiceOption(
    'interactor-protocol',
    'How to call it, such as kattis (default: testlib)',
    INTERACTOR_PROTOCOLS,
  ),
  testlib: textOption('testlib', 'Where testlib.h is (default: TILEJUDGE_TESTLIB)'),
  'jury-time-limit': parsedOption(
    'jury-time-limit',
    'For checkers, generators and the like (default: 10s)',
    parseDurationMs,
  ),
  io: textOption(
    'io',
    'Programs use files: NAME for NAME.in and NAME.out, or IN,OUT; add +streams to allow either way',
  ),
  language: textOption('language', 'Such as cpp or pypy (default: by extension)'),
  std: textOption('std', 'The language standard, such as c++20; 20 means gnu++20'),
  flags: repeatable(
    'More compiler flags, as in --flags "-Wall -g"; they override the usual ones, and may be given again',
    splitWords,
  ),
  'languages-file': textOption('languages-file', 'A YAML file that adds or changes languages'),
  sandbox: { type: 'boolean', describe: '--no-sandbox gives programs all your rights' },
  'allow-read': repeatable('Let programs read this path in the sandbox', (path) => [path]),
  backend: parsedOption('backend', "linux, windows or portable (default: this system's)", parseBackend),
  events: eventsOption,
} as const;

export const RUN_GROUP: [string[], string] = [Object.keys(RUN_FLAGS), 'Running programs:'];

/** What judge and run share. */
export const DEBUG_FLAGS = {
  debug: {
    type: 'boolean',
    describe: 'Run under the sanitizers, with -DLOCAL, 10 times the time and over 4 times the memory; a finding is RE',
  },
  diagnose: { type: 'boolean', describe: '--no-diagnose does not look for the cause of a failure' },
} as const;

export const cacheOption = { type: 'boolean', describe: '--no-cache reuses no earlier result' } as const;

export const shardOption = parsedOption('shard', 'Do part I of N, such as 2/8', parseShard);

export const BUDGET_FLAGS = {
  runs: integerOption('runs', 'How many inputs to try', 1),
  duration: parsedOption('duration', 'How long to search (default: 10s)', parseDurationMs),
} as const;

export function toRunOptions(args: Partial<InferredOptionTypes<typeof RUN_FLAGS>>): RunOptions {
  const memoryBytes = args['memory-limit'];
  const { jobs, checker, io, language, std, flags, sandbox, backend } = args;
  return {
    jobs,
    checker,
    checkerProtocol: args['checker-protocol'],
    interactor: args.interactor,
    interactorProtocol: args['interactor-protocol'],
    testlib: args.testlib,
    juryTimeMs: args['jury-time-limit'],
    io,
    language,
    std,
    flags,
    sandbox,
    askToTrust,
    backend,
    limits: {
      timeMs: args['time-limit'],
      memoryKiB: memoryBytes && memoryBytes / KIB,
      outputBytes: args['output-limit'],
    },
    timeFactor: args['time-factor'],
    languagesFile: args['languages-file'],
    allowRead: args['allow-read'],
  };
}
