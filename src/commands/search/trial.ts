import { sizeBytesOf } from '../../core/bytes.ts';
import { isInShard, type Shard } from '../../core/shard.ts';
import { type Attempt, admitted, type Draw, type Input, type JudgeInput, NO_ANSWER } from '../../inputs/input.ts';
import type { TestResult } from '../../report/schema/common.ts';
import { SizeLimit } from './size-limit.ts';
import { type Target, TEST_NAME } from './target.ts';

export interface Budget {
  /** Inputs over all shards. */
  readonly runs?: number;
  readonly durationMs?: number;
}

/** Which part of a seed's sequence of inputs to try. */
export interface Stretch extends Budget {
  readonly seed: number;
  /** How many inputs to pass over first. */
  readonly start?: number;
  readonly shard?: Shard;
  /** Tries only inputs that can become tests: those that the reference answers. */
  readonly needsAnswers?: boolean;
}

export type Check = 'answer' | 'none' | 'sanitizers';

/** One run that is yet to be made. */
export interface Trial {
  /** The input's place in the whole sequence, over all shards. Undefined if it depends on earlier results. */
  readonly position: number | undefined;
  /** Undefined where the input is passed over. */
  run(): Promise<TrialResult | undefined>;
}

export interface TrialResult extends Attempt {
  /** What the run was checked against. */
  readonly check: Check;
  /** Judges this input again, and smaller ones, in the same way. */
  readonly judge: JudgeInput;
}

const UNTRIED: TestResult = { name: TEST_NAME, verdict: 'AC', cpuMs: null, wallMs: 0, memoryKiB: null };

/** Shrinking takes an input that the reference cannot answer for one that passes. */
export function judgeWithAnswers({ judgeWith, answers }: Target): JudgeInput {
  const limit = new SizeLimit(false);
  return async (input) => {
    const sizeBytes = sizeBytesOf(input.bytes);
    return (await judgeWith(input, () => answers.of(input, limit, sizeBytes))) ?? UNTRIED;
  };
}

/** Undefined where the reference cannot be relied on for this input. */
export async function runWithAnswer(
  input: Input,
  target: Target,
  limit?: SizeLimit,
  size?: number,
): Promise<TrialResult | undefined> {
  const { answers, judgeWith } = target;
  const result = await judgeWith(input, () => answers.of(input, limit, size));
  if (!result || (limit && ['WA', 'PC'].includes(result.verdict) && !(await answers.isTrusted(input, limit))))
    return undefined;
  return { input, result, check: 'answer', judge: judgeWithAnswers(target) };
}

export async function runWithoutAnswer(input: Input, { judgeWith, answers }: Target): Promise<TrialResult> {
  const judge: JudgeInput = async (one) =>
    (await judgeWith(one, async () => (one.fault ? answers.of(one) : NO_ANSWER))) ?? UNTRIED;
  return { input, result: await judge(input), check: 'none', judge };
}

/** The draws in their order, as far as the stretch goes. */
export function* plainTrials(
  draws: Iterable<Draw>,
  target: Target,
  { start = 0, runs, shard }: Partial<Stretch>,
): Generator<Trial> {
  const limit = new SizeLimit(false);
  async function run(draw: Draw): Promise<TrialResult | undefined> {
    const input = await admitted(draw, target);
    return input && (target.reference ? runWithAnswer(input, target, limit) : runWithoutAnswer(input, target));
  }
  let position = 0;
  for (const draw of draws) {
    if (position >= start && isInShard(position, shard)) yield { position, run: () => run(draw) };
    if (++position >= start + (runs ?? Number.POSITIVE_INFINITY)) return;
  }
}
