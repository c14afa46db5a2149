import type { Verdict } from '../../core/verdict.ts';
import type { Reuse } from './common.ts';

export interface GeneratedTests {
  readonly problem: string;
  readonly folder: string;
  /** Absent where the problem lists its own seeds. */
  readonly seed?: number;
  readonly tests: number;
  readonly boards: number;
  /** Files of an earlier run that are no longer wanted, and stay because the user has changed them. */
  readonly keptPaths: readonly string[];
  readonly reuse?: Reuse;
}

export interface AgainstReport extends GeneratedTests {
  /** The tests that were chosen to break a program, in the order of its `verdicts`. Any others follow them. */
  readonly testNames: readonly string[];
  /** `verdicts` is null for a program that does not compile. */
  readonly programs: readonly { program: string; verdicts: readonly Verdict[] | null; runs: number }[];
}

export interface ExportResult {
  readonly problem: string;
  readonly format: string;
  readonly path: string;
  readonly testCount: number;
  /** The paths of each test's input in the package. A test that several subtasks share may have several. */
  readonly tests: readonly { name: string; paths: readonly string[] }[];
  /** The number or the folder that each subtask has there. None where the format leaves subtasks out. */
  readonly subtasks: readonly { name: string; exportedAs: string }[];
  /** What was left out, and what must be done by hand on the other judge. */
  readonly notes: readonly string[];
}
