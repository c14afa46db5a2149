import type { Dirent } from 'node:fs';
import type { BuiltProgram } from '../../build/builder.ts';
import type { BuildOptions } from '../../build/options.ts';
import { isKind } from '../../core/errors.ts';
import type { ProblemTest } from '../../core/test.ts';
import { entriesOf, listFiles } from '../../files/walk.ts';
import { inNaturalOrder } from '../../problem/tests/names.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { SubmissionError, SubmissionFault } from '../../report/schema/judge.ts';

const MAX_ENTRIES = 20_000;
const BUILD_LITTER = /^(__pycache__|node_modules|CMakeFiles|cmake-build-.*|.*\.dSYM|venv)$/s;

/** Where a submission is, before it is built. */
export interface SubmissionFile {
  /** The program or, where there is none, the contestant's folder. */
  readonly path: string;
  /** Present in a class, where nobody's fault may stop the others from being judged. */
  readonly contestant?: string;
  /** The files around it are other people's, so it may include none of them. */
  readonly sharesFolder?: boolean;
  /** Why there is nothing to run. */
  readonly error?: SubmissionError;
  /** How its name or its folder differs from what a real contest asks for. */
  readonly misplaced?: string;
  /** Of the files in a folder of outputs: those that are for this task, and those that lie where a real contest looks. */
  readonly outputs?: { readonly all: ReadonlySet<string>; readonly placed?: ReadonlySet<string> };
  /** What a contest's rules change about its build. */
  readonly buildOptions?: BuildOptions;
  /** The result that a contest's rules give it on a test with no run, if they do. */
  readonly foregone?: (built: BuiltProgram, test: ProblemTest) => TestResult | undefined;
}

export function faulty(fault: SubmissionFault, message: string): SubmissionError {
  return { message, status: 1, fault };
}

/** Turns an error about a contestant's files into that contestant's own failure. */
export function orUnusable<Result>(read: () => Result): Result | { error: SubmissionError } {
  try {
    return read();
  } catch (error) {
    if (isKind(error, 'file', 'program')) return { error: faulty('unusable', error.message) };
    throw error;
  }
}

/** Without hidden entries and what systems and build tools leave behind. */
export function classEntries(folder: string): Dirent[] {
  return inNaturalOrder(entriesOf(folder, BUILD_LITTER), ({ name }) => name);
}

/** Relative paths with forward slashes, the shallowest first. A link is listed like a file, and never followed. */
export function filesUnder(folder: string): string[] {
  const files = listFiles(folder, { followsLinks: false, skipped: BUILD_LITTER, maxEntries: MAX_ENTRIES });
  return inNaturalOrder(
    files.map(({ path }) => path),
    (path) => `${path.split('/').length}/${path}`,
  );
}
