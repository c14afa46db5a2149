// What reports hold: each schema checks a stored report, and gives the type of a new one. docs/reports.md defines every
// field. Only `merge` reads reports, so other modules import nothing but types from here.

import * as v from 'valibot';
import { VERDICTS } from '../../core/verdict.ts';
import { REPORT_FORMAT_VERSION } from './version.ts';

const MAX_BOARD_SIDE = 64;

export const text = v.string();
export const maybeText = v.optional(text);
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** Null stands for what was not measured. */
export const figure = v.nullable(v.number());
export const verdict = v.picklist(VERDICTS);

export function list<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, readonly Item[]> {
  return v.array(item);
}

const side = v.pipe(count, v.minValue(1), v.maxValue(MAX_BOARD_SIDE));
export const board = v.pipe(
  v.object({ rows: side, columns: side, tiles: list(count) }),
  v.check(({ rows, columns, tiles }) => tiles.length === rows * columns && tiles.includes(0), 'it is no board'),
);
const limits = v.object({ timeMs: count, memoryKiB: count, outputBytes: count });
const preview = v.object({ text, sizeBytes: count, lineCount: v.nullable(count) });
const excerpt = v.object({
  line: count,
  before: text,
  after: text,
  clippedBefore: v.boolean(),
  clippedAfter: v.boolean(),
});

const failure = v.object({
  input: preview,
  expected: preview,
  actual: preview,
  difference: v.optional(v.object({ expected: excerpt, actual: excerpt })),
  /** A puzzle input's only board and, where depths were asked for, a shortest way to solve it. */
  board: v.optional(board),
  path: maybeText,
  inputPath: maybeText,
  answerPath: maybeText,
});

const DIAGNOSIS_KINDS = [
  'out-of-bounds',
  'overflow',
  'division-by-zero',
  'missing-return',
  'stack-overflow',
  'use-after-free',
  'null',
  'bad-access',
  'undefined',
  'assertion',
  'exception',
  'memory',
  'input',
  'timeout',
  'warning',
] as const;

/** `file`, `line` and that line's `source` are absent where no trace gives a place in the user's own code. */
const cause = v.object({
  kind: v.picklist(DIAGNOSIS_KINDS),
  file: maybeText,
  line: v.optional(count),
  message: text,
  source: maybeText,
});
/** Only a warning has `others`. */
const diagnosis = v.object({ ...cause.entries, others: v.optional(list(cause)) });

export const testResult = v.object({
  name: text,
  verdict,
  cpuMs: figure,
  wallMs: v.number(),
  memoryKiB: figure,
  /** As applied, where the test has its own. */
  limits: v.optional(v.partial(limits)),
  /** For PC: the share of the test that was earned. */
  credit: v.optional(v.number()),
  /** The fewest moves for a puzzle test's deepest board, or -1 if none can be solved. Only where asked for. */
  depth: v.optional(v.number()),
  message: maybeText,
  hint: maybeText,
  diagnosis: v.optional(diagnosis),
  stderr: maybeText,
  /** The start and end of an interaction. The program's lines begin with `> `, and the interactor's with `< `. */
  transcript: maybeText,
  /** Where the whole output was saved, if that was asked for. */
  outputPath: maybeText,
  failure: v.optional(failure),
});

export const header = v.object({
  formatVersion: v.literal(REPORT_FORMAT_VERSION),
  /** Null for an anonymous problem. */
  problem: v.nullable(text),
  /** As applied, with the time factor included. */
  limits,
  timeFactor: v.number(),
  /** The contest whose rules were applied, if any. */
  rules: maybeText,
  /** How many results came from the cache, of all that could have. Absent where it was not used. */
  reuse: v.optional(v.object({ reused: count, total: count })),
  /** Null where no process was run. */
  runner: v.nullable(
    v.object({ backend: text, sandboxed: v.boolean(), measuresCpu: v.optional(v.boolean()), notes: list(text) }),
  ),
  shard: v.nullable(
    v.pipe(
      v.object({ index: v.pipe(count, v.minValue(1)), count }),
      v.check((shard) => shard.index <= shard.count, 'the index is above the count'),
    ),
  ),
  /** Equal in all shards of one job, and null where there are no shards. */
  fingerprint: v.nullable(text),
  durationMs: v.number(),
});

export type Diagnosis = v.InferOutput<typeof diagnosis>;
export type DiagnosisKind = Diagnosis['kind'];
export type Failure = v.InferOutput<typeof failure>;
export type TestResult = v.InferOutput<typeof testResult>;
export type ReportHeader = v.InferOutput<typeof header>;
export type Reuse = NonNullable<ReportHeader['reuse']>;
