import * as v from 'valibot';
import { GRADER_AGGREGATES, GRADER_VERDICTS, type GradedGroup, SUBTASK_SCORINGS } from '../../core/subtask.ts';
import { count, header, list, maybeText, testResult, text, verdict } from './common.ts';

const gradedGroup: v.GenericSchema<unknown, GradedGroup> = v.object({
  members: list(v.union([text, v.lazy(() => gradedGroup)])),
  aggregate: v.picklist(GRADER_AGGREGATES),
  accepts: v.picklist(GRADER_VERDICTS),
  stopsOnFailure: v.boolean(),
  rejectedPoints: v.number(),
  isWhole: v.optional(v.boolean()),
});

/** A subtask with its tests spelt out, so that the shards of a job can be scored together. */
const plannedSubtask = v.pipe(
  v.object({
    name: text,
    points: v.number(),
    scoring: v.picklist(SUBTASK_SCORINGS),
    dependsOn: list(text),
    stopOnFailure: v.boolean(),
    tests: list(v.object({ name: text, points: v.number() })),
    /** See `ForeignScoring`. */
    byTestPoints: v.optional(v.boolean()),
    acceptsPartial: v.optional(v.boolean()),
    roundsDown: v.optional(v.boolean()),
    settledAtPoints: v.optional(v.number()),
    grader: v.optional(gradedGroup),
  }),
  v.check(({ tests, byTestPoints = false }) => tests.length > 0 || byTestPoints, 'it has no tests'),
);

const subtaskResult = v.object({
  name: text,
  /** Null where some of its tests were not run, and none of the others failed. */
  verdict: v.nullable(verdict),
  score: v.number(),
  points: v.number(),
  /** A subtask that it depends on, and that was not passed. */
  blockedBy: maybeText,
});

/** Why one of several programs could not be judged, and the exit status that this calls for. */
const submissionError = v.object({
  message: text,
  status: v.picklist([1, 2, 3]),
  /** What a contestant did that left nothing to compile. Present exactly where the status is 1. */
  fault: v.optional(v.picklist(['missing', 'ambiguous', 'unusable'])),
});

const submissionResult = v.object({
  program: text,
  /** Present where the program came from a folder of submissions. */
  contestant: maybeText,
  language: v.nullable(text),
  verdict,
  /** Out of the report's `maxScore`. */
  score: v.number(),
  subtasks: v.optional(list(subtaskResult)),
  compilerOutput: text,
  /** What another judge may hold against it, though this one does not. */
  remark: maybeText,
  error: v.optional(submissionError),
  tests: list(testResult),
});

export const judgeReport = v.object({
  ...header.entries,
  command: v.literal('judge'),
  /** Which tests were taken, for people, where the user did not name them all. */
  foundTests: maybeText,
  /** The tests that have no answer. A run that ends well on one is JE. */
  unanswered: v.optional(list(text)),
  testCount: count,
  /** 100, unless the problem's points add up to something else. */
  maxScore: v.number(),
  /** Absent where every test is worth the same. */
  subtasks: v.optional(list(plannedSubtask)),
  submissions: list(submissionResult),
});

export type PlannedSubtask = v.InferOutput<typeof plannedSubtask>;
export type SubtaskResult = v.InferOutput<typeof subtaskResult>;
export type SubmissionError = v.InferOutput<typeof submissionError>;
export type SubmissionFault = NonNullable<SubmissionError['fault']>;
export type SubmissionResult = v.InferOutput<typeof submissionResult>;
export type JudgeReport = v.InferOutput<typeof judgeReport>;
