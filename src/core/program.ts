// The programs that a problem brings with it. They are built from source and run in the sandbox.
import type { Verdict } from './verdict.ts';

export interface ProgramSource {
  /** One source file, or a folder of sources and headers. */
  readonly path: string;
  /** In a folder: the source to start from, relative to it. Default: the only one, `main.*`, or the one with `main`. */
  readonly entry?: string;
  /** Folders whose headers it may include. testlib.h is also looked for where the user has configured it. */
  readonly includeFolders?: readonly string[];
  /** Files that lie beside it for its build. A checker or an interactor also finds them in its working folder. */
  readonly extraPaths?: readonly string[];
  /** An id from the language table. Default: by extension. */
  readonly language?: string;
  readonly std?: string;
  /** The standard of the judge that it comes from, which applies if it is C++ and has no `std`. */
  readonly cppStd?: string;
  readonly flags?: readonly string[];
  /** What `{{name}}` stands for in its files. */
  readonly constants?: Readonly<Record<string, string>>;
  /** In a folder: a script that makes `entry`, and is run before anything else. */
  readonly buildScript?: string;
}

export interface ProgramCall {
  readonly program: ProgramSource;
  readonly args?: readonly string[];
}

/** docs/checkers.md describes each. `hydro` and `polygon` are testlib with those judges' readings of a score. */
export const CHECKER_PROTOCOLS = [
  'testlib',
  'kattis',
  'hydro',
  'polygon',
  'lemon',
  'hustoj',
  'qduoj',
  'syzoj',
] as const;
export const INTERACTOR_PROTOCOLS = ['testlib', 'kattis', 'hydro', 'polygon'] as const;
/** A valid input makes a `testlib` validator exit with 0, and a `kattis` one with 42. */
export const VALIDATOR_PROTOCOLS = ['testlib', 'kattis'] as const;

export type CheckerProtocol = (typeof CHECKER_PROTOCOLS)[number];

/**
 * How a package's judge reads a score, where that is not the protocol's usual way: by Hydro's rules, as a percentage,
 * as points that may exceed the test's worth, or not at all.
 */
export type ScoreReading = 'hydro' | 'percent' | 'points' | 'ignored';

export interface CheckerProgram extends ProgramCall {
  readonly protocol: CheckerProtocol;
  readonly scores?: ScoreReading;
}

export interface InteractorProgram extends CheckerProgram {
  readonly protocol: (typeof INTERACTOR_PROTOCOLS)[number];
  /** Once it accepts, the file that it wrote goes to the problem's checker as the output, as on Polygon. */
  readonly thenCheck?: boolean;
}

export interface ValidatorProgram extends ProgramCall {
  readonly protocol: (typeof VALIDATOR_PROTOCOLS)[number];
}

/** One run of a generator, which prints the input of one test. */
export interface GeneratorCall extends ProgramCall {
  readonly testName: string;
  /** Its first argument is a seed, and any other seed would do as well. */
  readonly seeded?: boolean;
}

/** How to make the files that a package leaves out. */
export interface MissingFiles {
  /** With `fileName`, the generator writes several inputs, and that file is this test's. */
  readonly generators: readonly (GeneratorCall & { readonly fileName?: string })[];
  /** The names of the tests that have no answer. */
  readonly unanswered: readonly string[];
  readonly answerer: ProgramSource;
}

/** Prints an input, given a seed and a size; or is a module that exports a fast-check arbitrary. */
export interface SizedGenerator {
  readonly program: ProgramSource;
  readonly maxSize: number;
}

/** The text of an input format. `name` is its file or its option, for messages. */
export interface FormatSource {
  readonly name: string;
  readonly text: string;
}

export interface Expectation {
  /** At least one of these must occur, unless there are none. */
  readonly required: readonly Verdict[];
  /** What may occur besides those. */
  readonly tolerated: readonly Verdict[];
  /** The names of the tests that it speaks of, or glob patterns. Default: all. */
  readonly tests?: readonly string[];
  /** Inclusive bounds on the score: of `subtask` if that is given, else of the whole. */
  readonly score?: { readonly min: number; readonly max: number; readonly subtask?: string };
  /** It earns all the points of these subtasks, and of no other that is worth any. */
  readonly solves?: readonly string[];
  /** Where the judge stops at the first failure: if that has a required verdict, the later tests may have any. */
  readonly endsAtFailure?: boolean;
  /**
   * Whether it bounds the time limit: from below if it does not allow TLE, and from above if it requires just that.
   * Default: from above, and from below if it allows only AC on all tests.
   */
  readonly boundsTimeLimit?: boolean;
}

export interface DeclaredSolution {
  /** For reports, such as `WA/greedy.cpp`. */
  readonly name: string;
  readonly program: ProgramSource;
  /** All must hold. */
  readonly expectations: readonly Expectation[];
  /** It was written for this compiler, so that it does not compile here says nothing about it. */
  readonly otherCompiler?: string;
}

/** The constants at the head of a C++ program that an export carries. */
export type CarriedSettings = Readonly<Record<string, string | number | boolean | readonly number[]>>;
