// What fuzz and verify report. docs/reports.md defines every field.

import * as v from 'valibot';
import { board, count, figure, header, list, maybeText, testResult, text, verdict } from './common.ts';
import type { JudgeReport } from './judge.ts';

/** One case of a sliding-puzzle input. */
const caseDetail = v.object({
  start: board,
  goal: board,
  /** The fewest moves, or -1. */
  depth: v.number(),
  /** A shortest way, in the directions that the blank travels. Null where there is none. */
  path: v.nullable(v.pipe(text, v.regex(/^[udlr]*$/))),
});

const counterexample = v.object({
  ...testResult.entries,
  input: text,
  expected: text,
  actual: text,
  /** Empty unless the input is a puzzle's. */
  cases: list(caseDetail),
  /** How the input was made, for people. */
  origin: v.nullable(text),
  /** The failure did not happen every time that this input was run. */
  flaky: v.boolean(),
  /** Every smaller input was tried, and none fails with this verdict. */
  provenSmallest: v.boolean(),
  /** No board of up to this many moves fails with this verdict. Null where that was not established. */
  clearedDepth: figure,
  /** Those two claims only speak of boards of at least this depth and, where goals vary, of this goal. */
  leastDepth: count,
  goalVaries: v.boolean(),
  shrinkRuns: count,
  /** The budget that ran out before shrinking was done. */
  shrinkCutShortBy: v.nullable(v.picklist(['runs', 'time'])),
  savedPath: v.nullable(text),
});

const searchReport = v.object({
  ...header.entries,
  program: text,
  verdict,
  /** Inputs tried before shrinking. */
  runs: count,
  /** The cases tried, where a run holds many. */
  cases: v.optional(count),
  failures: count,
  counterexample: v.nullable(counterexample),
  compilerOutput: text,
  /** `value` is in milliseconds: CPU time, or wall time where that is all there is. */
  slowest: v.nullable(v.object({ input: text, value: v.number(), origin: maybeText, savedPath: maybeText })),
  peakMemoryKiB: figure,
});

const depthUsage = v.object({ depth: v.number(), failures: count, slowestMs: figure, peakMemoryKiB: figure });
/** `boards` are those of this depth in the whole job, over all shards. */
const depthTally = v.object({ ...depthUsage.entries, boards: count, checked: count });

export const fuzzReport = v.object({
  ...searchReport.entries,
  command: v.literal('fuzz'),
  seed: count,
  /** Saved counterexamples that were tried first and passed. They are not part of `runs`. */
  savedRuns: count,
  /** The failure was that of a saved counterexample. */
  failedOnSaved: v.boolean(),
  /** With this many runs and the same seed, the search gets this far again. */
  replayRuns: count,
  /** Where the inputs have phases: how many come before the failing one. */
  replayStart: v.optional(count),
  /** Of `runs`, those that had no answer to compare with, and those under the sanitizers. */
  unansweredRuns: v.optional(count),
  sanitizedRuns: v.optional(count),
  /** A command line that repeats the search. */
  replay: maybeText,
  /** The runs before shrinking, by the depth of their deepest board. Empty unless the inputs are a puzzle's. */
  depths: list(depthUsage),
});

export const verifyReport = v.object({
  ...searchReport.entries,
  command: v.literal('verify'),
  /** Boards in the whole job, over all shards, and how many of them were checked. */
  boards: count,
  checked: count,
  /** Of those checked, how many a validator rejected, so that the program was not run on them. */
  excluded: v.optional(count),
  /** The goal that was chosen, where inputs bring their own. */
  goal: v.nullable(text),
  /** For an input format: the rules that narrow it to the inputs that are counted. Empty where none do. */
  where: maybeText,
  /** The job covers every valid input of the problem: no range of depths or chosen goal narrows it. */
  wholeSpace: v.boolean(),
  /** Inputs whose results came from a checkpoint. */
  resumedRuns: count,
  depths: list(depthTally),
});

export type CaseDetail = v.InferOutput<typeof caseDetail>;
export type Counterexample = v.InferOutput<typeof counterexample>;
export type DepthUsage = v.InferOutput<typeof depthUsage>;
export type DepthTally = v.InferOutput<typeof depthTally>;
export type FuzzReport = v.InferOutput<typeof fuzzReport>;
export type VerifyReport = v.InferOutput<typeof verifyReport>;
export interface ShrinkReport
  extends Omit<v.InferOutput<typeof searchReport>, 'failures' | 'slowest' | 'peakMemoryKiB'> {
  readonly command: 'shrink';
  /** The file of the input that was given. */
  readonly test: string;
}
/** The reports that can be sharded, merged, and written as JUnit or a page. */
export type Report = JudgeReport | FuzzReport | VerifyReport;
