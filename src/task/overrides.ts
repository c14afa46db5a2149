import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { builtInChecker, CHECKER_NAMES } from '../../checkers/index.ts';
import { lines } from '../../checkers/lines.ts';
import type { SourceOptions } from '../build/options.ts';
import type { Checker } from '../core/checker.ts';
import { UsageError } from '../core/errors.ts';
import { parseIo } from '../core/file-io.ts';
import type { Limits } from '../core/limits.ts';
import { requirePositive } from '../core/numbers.ts';
import {
  type CheckerProgram,
  type CheckerProtocol,
  INTERACTOR_PROTOCOLS,
  type InteractorProgram,
  type ProgramSource,
  type ValidatorProgram,
} from '../core/program.ts';
import { isFile } from '../files/paths.ts';
import { isFormatText, readFormatFile } from '../inputs/format/file.ts';
import type { Problem } from '../problem/problem.ts';
import type { TestChoice } from '../problem/tests/pair.ts';
import type { PuzzleOptions } from '../sliding/model.ts';
import type { LiveMode } from './modes/mode.ts';

const DEFAULT_MAX_SIZE = 100;
const MIN_JURY_TIME_MS = 10_000;
const JURY_TIME_FACTOR = 5;

/** How programs are built, limited and confined. */
export interface LimitOverrides {
  /** Each replaces the problem's own. */
  readonly limits?: Partial<Limits>;
  /** Multiplies the time limit, for a machine that is slower or faster than the real judge. */
  readonly timeFactor?: number;
  /** The CPU time of one run of a checker, interactor, validator, generator or reference. */
  readonly juryTimeMs?: number;
  /** testlib.h or its folder, for problems that need it and do not bring it. Default: TILEJUDGE_TESTLIB. */
  readonly testlib?: string;
  /** Files and folders that programs and compilers may read in the sandbox. */
  readonly allowRead?: readonly string[];
}

/** How an output becomes a verdict. */
export interface RuleOverrides {
  /** The name of a built-in checker, the path of a checker program, or a function. Default: the problem's. */
  readonly checker?: string | Checker;
  /** How a checker that is given by its path is called. Default: testlib. */
  readonly checkerProtocol?: CheckerProtocol;
  /** The path of a program that makes the problem interactive. With a `checker`, that then judges what it wrote. */
  readonly interactor?: string;
  /** How `interactor` is called. Default: testlib. */
  readonly interactorProtocol?: InteractorProgram['protocol'];
  /** `NAME` for `NAME.in` and `NAME.out`, or `IN,OUT`. After either, `+streams` allows the standard streams too. */
  readonly io?: string;
}

/** The programs that stand in for a problem's own, or for a problem. */
export interface InputOverrides {
  /** An input format: the path of a file, or the text itself. */
  readonly input?: string;
  /** Rules that narrow the format. */
  readonly where?: string;
  /** Prints an input, given a seed and a size; or a JavaScript module that exports a fast-check arbitrary. */
  readonly gen?: string;
  /** The largest size that `gen` is given. Default: 100. */
  readonly maxSize?: number;
  /** A right program, however slow, that answers the inputs. */
  readonly reference?: string;
  /** Exits with 0 for a valid input. The problem's own validators apply too. */
  readonly validator?: string;
}

/** All that the user may lay over a problem. */
export interface Overrides extends LimitOverrides, RuleOverrides, InputOverrides, SourceOptions, PuzzleOptions {
  /** A folder or zip of tests. Default: the problem's. */
  readonly tests?: string;
  readonly testChoice?: TestChoice;
  /** Takes the place of the standard streams, where the problem uses those. */
  readonly live?: LiveMode;
  /** The one submission, where there is one. The user's other programs in its language get its `std`. */
  readonly program?: string;
}

export function limitsFor(own: Limits, { limits = {}, timeFactor = 1 }: LimitOverrides): Limits {
  const chosen = (name: keyof Limits): number => requirePositive(`limits.${name}`, limits[name] ?? own[name]);
  return {
    timeMs: Math.max(1, Math.round(chosen('timeMs') * requirePositive('the time factor', timeFactor))),
    memoryKiB: Math.ceil(chosen('memoryKiB')),
    outputBytes: Math.ceil(chosen('outputBytes')),
  };
}

export function juryTimeMsFor(limits: Limits, { timeFactor = 1, juryTimeMs }: LimitOverrides): number {
  const usualMs = Math.max(MIN_JURY_TIME_MS * Math.max(1, timeFactor), JURY_TIME_FACTOR * limits.timeMs);
  return requirePositive("the jury's time limit", juryTimeMs ?? usualMs);
}

export function readablePaths({ allowRead = [] }: LimitOverrides): string[] {
  const missing = allowRead.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UsageError(`--allow-read ${missing}: no such file or folder`);
  return allowRead.map((path) => resolve(path));
}

function chosenChecker(problem: Problem, options: RuleOverrides): Checker | CheckerProgram {
  const { checker = problem.checker, checkerProtocol: protocol } = options;
  const known = typeof checker === 'string' ? builtInChecker(checker) : checker;
  if (known && protocol) throw new UsageError('--checker-protocol goes with --checker FILE');
  if (known) return known;
  const path = String(checker);
  if (!existsSync(path))
    throw new UsageError(`unknown checker "${path}": no such file, nor ${CHECKER_NAMES.join(', ')}`);
  return { program: { path }, protocol: protocol ?? 'testlib' };
}

function chosenInteractor(problem: Problem, overrides: RuleOverrides): InteractorProgram | undefined {
  const { interactor: path, interactorProtocol: protocol, checker } = overrides;
  if (path === undefined) {
    if (protocol) throw new UsageError('--interactor-protocol goes with --interactor FILE');
    return problem.interactor;
  }
  if (problem.puzzle) throw new UsageError(`--interactor does not apply to ${problem.id}: name tests with --tests`);
  if (protocol && !INTERACTOR_PROTOCOLS.includes(protocol)) {
    throw new UsageError(`an interactor's protocol is one of ${INTERACTOR_PROTOCOLS.join(', ')}, not "${protocol}"`);
  }
  const thenCheck = protocol !== 'kattis' && (checker !== undefined || problem.interactor?.thenCheck);
  return { program: { path }, protocol: protocol ?? 'testlib', thenCheck };
}

function withRules(problem: Problem, overrides: RuleOverrides): Problem {
  const io = overrides.io === undefined ? problem.io : parseIo(overrides.io);
  const interactor = chosenInteractor(problem, overrides);
  if (interactor && problem.outputOnly)
    throw new UsageError(`${problem.id} is output-only, so --interactor does not apply`);
  if (interactor && (io !== undefined || (overrides.checker !== undefined && !interactor.thenCheck))) {
    throw new UsageError(
      `${problem.origin === 'anonymous' ? 'the problem' : problem.id} is interactive, so ${io === undefined ? '--checker' : 'file I/O'} does not apply`,
    );
  }
  return {
    ...problem,
    io,
    interactor,
    checker: interactor && !interactor.thenCheck ? lines : chosenChecker(problem, overrides),
  };
}

function withPrograms(problem: Problem, overrides: Overrides): Problem {
  const { gen, maxSize = DEFAULT_MAX_SIZE, reference, validator, program, std } = overrides;
  if (gen === undefined && overrides.maxSize !== undefined) throw new UsageError('--max-size goes with --gen');
  if (!Number.isInteger(maxSize) || maxSize < 1 || maxSize >= 2 ** 31) {
    throw new UsageError('the largest size must be a whole number that is at least 1 and fits a 32-bit int');
  }
  if ((overrides.depth || overrides.goal !== undefined) && (gen !== undefined || !problem.puzzle)) {
    throw new UsageError('--depth and --goal do not apply to what a generator makes');
  }
  // A person's programs of one language need one standard. With no submission, the reference sets the language.
  const own = (path: string): ProgramSource =>
    extname(path) === extname(program ?? reference ?? path) ? { path, std } : { path };
  const ownValidators: ValidatorProgram[] =
    validator === undefined ? [] : [{ program: own(validator), protocol: 'testlib' }];
  return {
    ...problem,
    sizedGenerator: gen === undefined ? undefined : { program: own(gen), maxSize },
    reference: reference === undefined ? problem.reference : own(reference),
    validators: [...ownValidators, ...(problem.validators ?? [])],
  };
}

function withFormat(problem: Problem, { input, where }: InputOverrides): Problem {
  if (input === undefined) {
    if (where !== undefined && !problem.format) throw new UsageError('--where narrows an input format: add --input');
    return problem;
  }
  if (problem.puzzle) throw new UsageError(`--input does not apply to ${problem.id}, whose inputs are a puzzle's`);
  const isPath = isFile(input) || !isFormatText(input);
  return { ...problem, format: isPath ? readFormatFile(input) : { name: '--input', text: input } };
}

/** The problem as the user wants it. Its limits stay its own, since each test may have others to lay over them. */
export function overridden(problem: Problem, overrides: Overrides): Problem {
  const { tests } = overrides;
  // Subtasks name the problem's own tests.
  const withTests =
    tests === undefined || (problem.origin === 'folder' && resolve(tests) === problem.testsPath)
      ? { ...problem, testsPath: tests ?? problem.testsPath }
      : { ...problem, testsPath: tests, tests: undefined, subtasks: undefined };
  return withPrograms(withFormat(withRules(withTests, overrides), overrides), overrides);
}
