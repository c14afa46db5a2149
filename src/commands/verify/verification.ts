import { larger } from '../../core/numbers.ts';
import { chargedMs } from '../../exec/precedence.ts';
import type { Input, JudgeInput } from '../../inputs/input.ts';
import type { Enumeration } from '../../inputs/space.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { DepthTally } from '../../report/schema/search.ts';
import { Extremes } from '../search/extremes.ts';
import type { Target } from '../search/target.ts';
import type { Checkpoint, Outcome } from './checkpoint.ts';
import type { Batch } from './order.ts';

/** The running totals of a verify, whether its results are new or come from a checkpoint. */
export class Verification {
  readonly depths: readonly DepthTally[];
  readonly extremes = new Extremes<Batch>();
  runs = 0;
  resumedRuns = 0;
  checked = 0;
  excluded = 0;
  failures = 0;
  /** Batch ids rise with depth, so the failure with the lowest is the shallowest. */
  shallowestFailure: { batch: Batch; result: TestResult } | undefined;
  readonly #byDepth: ReadonlyMap<number, DepthTally>;
  readonly #checkpoint: Checkpoint | undefined;
  readonly #enumeration: Enumeration;

  constructor(enumeration: Enumeration, checkpoint: Checkpoint | undefined) {
    const untouched = { checked: 0, failures: 0, slowestMs: null, peakMemoryKiB: null };
    this.depths = enumeration.layers.map(({ depth, count }) => ({ depth, boards: count, ...untouched }));
    this.#byDepth = new Map(this.depths.map((tally) => [tally.depth, tally]));
    this.#checkpoint = checkpoint;
    this.#enumeration = enumeration;
  }

  inputOf(batch: Batch): Input {
    return this.#enumeration.inputAt(batch.depth, batch.indices());
  }

  /** Undefined where a validator rejects the input. */
  async check(batch: Batch, { admit }: Target, judge: JudgeInput): Promise<Outcome | undefined> {
    const earlier = this.#checkpoint?.done.get(batch.id);
    if (earlier) return earlier;
    const input = await admit(this.inputOf(batch));
    if (!input) return undefined;
    const result = await judge(input);
    const { cpuMs, wallMs, memoryKiB, verdict } = result;
    const failures = verdict === 'AC' ? 0 : await this.#failingCases(batch, judge);
    const mayBeShown = verdict === 'JE' || (failures > 0 && this.#isShallowest(batch));
    const outcome = { cpuMs, wallMs, memoryKiB, failures, result: mayBeShown ? result : undefined };
    this.#checkpoint?.record(batch.id, outcome);
    return outcome;
  }

  add(batch: Batch, outcome: Outcome | undefined): void {
    const tally = this.#byDepth.get(batch.depth) as DepthTally;
    this.checked += batch.size;
    tally.checked += batch.size;
    if (!outcome) {
      this.excluded += batch.size;
      return;
    }
    this.runs++;
    if (this.#checkpoint?.done.has(batch.id)) this.resumedRuns++;
    this.failures += outcome.failures;
    tally.failures += outcome.failures;
    tally.slowestMs = larger(tally.slowestMs, chargedMs(outcome));
    tally.peakMemoryKiB = larger(tally.peakMemoryKiB, outcome.memoryKiB);
    this.extremes.add(batch, outcome);
    const { result } = outcome;
    if (result && (result.verdict === 'JE' || this.#isShallowest(batch))) this.shallowestFailure = { batch, result };
  }

  /** Counts a failure at each of these depths, unless the main pass found that many there already. */
  addFailures(depths: readonly number[]): void {
    for (const tally of this.depths) {
      const more = Math.max(0, depths.filter((depth) => depth === tally.depth).length - tally.failures);
      tally.failures += more;
      this.failures += more;
    }
  }

  /** Of a failing input: how many of its cases fail alone, or one where they only fail together. */
  async #failingCases(batch: Batch, judge: JudgeInput): Promise<number> {
    let count = 0;
    for (const index of batch.size > 1 ? batch.indices() : []) {
      if ((await judge(this.#enumeration.inputAt(batch.depth, [index]))).verdict !== 'AC') count++;
    }
    return Math.max(1, count);
  }

  #isShallowest({ id }: Batch): boolean {
    return id < (this.shallowestFailure?.batch.id ?? Number.POSITIVE_INFINITY);
  }
}
