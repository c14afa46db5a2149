import type { ByteSource } from '../core/bytes.ts';
import type { JudgeError } from '../core/errors.ts';
import type { Limits } from '../core/limits.ts';
import { BORDERLINE_FACTOR } from '../exec/executor.ts';
import { chargedMs } from '../exec/precedence.ts';
import type { TestResult } from '../report/schema/common.ts';

/** One input of a problem. Each space adds what it knows of its own. */
export interface Input {
  readonly bytes: ByteSource;
  /** How it was made, for people. */
  readonly origin?: string;
  /**
   * A program or a person made it, so it is their fault if it is invalid. Otherwise tilejudge made it by the problem's
   * model, and it is passed over if a validator rejects it.
   */
  readonly isGiven?: boolean;
  /** What its maker was asked for, where inputs have sizes. The time to answer it grows with this. */
  readonly size?: number;
  /** Its values are not kept near that size, so a brute force that loops up to them may never end. */
  readonly hasLargeValues?: boolean;
  /** How many independent cases it holds, where that is known. */
  readonly caseCount?: number;
  /** The generator failed, or made something invalid. The input carries this, so that it is told in its turn. */
  readonly fault?: JudgeError;
  /** The fewest moves of its deepest board, where inputs are boards. */
  readonly depth?: number;
  /** Where the problem names its tests. Others are numbered. */
  readonly testName?: string;
  /** The file, if somebody wrote it by hand. */
  readonly path?: string;
}

/**
 * An input that is yet to be made. Making it may mean running a generator, which another shard need not do. A draw
 * withdraws itself by giving undefined.
 */
export type Draw<Made extends Input = Input> = () => Made | undefined | Promise<Made | undefined>;

export type JudgeInput = (input: Input) => Promise<TestResult>;

/** An input, and how the submission did on it. */
export interface Attempt<Made extends Input = Input> {
  readonly input: Made;
  readonly result: TestResult;
}

/** Makes a draw of each item, lazily. */
export function* drawsOf<Item, Made extends Input>(
  items: Iterable<Item>,
  make: (item: Item) => ReturnType<Draw<Made>>,
): Generator<Draw<Made>> {
  for (const item of items) yield () => make(item);
}

/** Makes the input, if the draw gives one and the validators let it through. */
export async function admitted(
  draw: Draw,
  { admit }: { readonly admit: (input: Input) => Promise<Input | undefined> },
): Promise<Input | undefined> {
  const drawn = await draw();
  return drawn && admit(drawn);
}

/** A timeout that a second run, alone, had to confirm. It may come and go, so any clearer failure is of more use. */
export function isBorderline(result: TestResult, { timeMs }: Limits): boolean {
  return result.verdict === 'TLE' && chargedMs(result) > timeMs && chargedMs(result) < BORDERLINE_FACTOR * timeMs;
}

/** Stands for the answer of an input that has none. Only what needs no answer can then fail: a crash, or a limit. */
export const NO_ANSWER: ByteSource = [];
