// A check has no shards, so its report is never read back and needs no schema.

import type { Verdict } from '../../core/verdict.ts';
import type { ReportHeader } from './common.ts';
import type { SubtaskResult } from './judge.ts';

/** Something wrong, and the exit status that it calls for. */
export interface Finding {
  readonly message: string;
  readonly status: 1 | 2 | 3;
}

export interface CheckStep {
  readonly name: 'inputs' | 'distinct' | 'subtasks' | 'bounds' | 'answers' | 'solutions' | 'margins';
  readonly outcome: 'passed' | 'failed' | 'skipped';
  /** For people: what was confirmed, or why nothing could be. */
  readonly summary: string;
  readonly findings: readonly Finding[];
  /** For people: what is worth knowing, and fails nothing. */
  readonly remarks?: readonly string[];
}

export interface CheckedSolution {
  readonly name: string;
  /** Null where it could not be judged on this machine. */
  readonly verdict: Verdict | null;
  readonly score: number | null;
  readonly slowestMs: number | null;
  readonly asDeclared: boolean | null;
  /** Absent where the problem has none. */
  readonly subtasks?: readonly SubtaskResult[];
  /** For a solution that is meant to fail: the one test, of several, that it does not pass. */
  readonly onlyCaughtBy?: string;
}

export interface TimeLimitSuggestion {
  /** Before any time factor. */
  readonly timeMs: number;
  /** The run that decides it. */
  readonly solution: string;
  readonly test: string;
  readonly slowestMs: number;
}

export interface CheckReport extends Omit<ReportHeader, 'shard' | 'fingerprint'> {
  readonly command: 'check';
  /** The exit status: 0 if the problem is sound, else the highest of the findings'. */
  readonly status: number;
  readonly testCount: number;
  readonly steps: readonly CheckStep[];
  readonly solutions: readonly CheckedSolution[];
  readonly suggestedLimit: TimeLimitSuggestion | null;
}
