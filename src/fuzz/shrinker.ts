import { asyncProperty, check } from 'fast-check';
import { workInOrder } from '../judge/in-order.ts';
import type { TestResult } from '../judge/results.ts';
import type { PuzzleCase } from '../problems/sliding/case.ts';
import { take } from '../problems/sliding/sequences.ts';
import type { PuzzleSpace } from '../problems/sliding/space.ts';
import { smallerInputs } from './smaller.ts';
import { SteppingArbitrary } from './stepping-arbitrary.ts';
import type { Attempt, SearchOptions } from './target.ts';

type Input = readonly PuzzleCase[];

export interface Finding {
  readonly cases: Input;
  readonly result: TestResult;
}

export interface ShrinkSite {
  readonly space: PuzzleSpace;
  readonly attempt: Attempt;
  readonly lanes: number;
  /** The budget is a count, so that a seed ends at the same board on any machine. Only slow programs meet the clock. */
  readonly maxRuns: number;
  readonly maxMs: number;
}

/** The rest of the budget samples the depths that are too populous to try in full. */
const SWEEP_SHARE = 0.8;
const SAMPLE_SEED = 1;

/** Looks for a smaller input that fails with the same verdict. */
export class Shrinker {
  best: Finding;
  runs = 0;
  /** Every board from the least allowed depth up to this one is known not to fail that way. */
  clearedDepth: number;
  readonly #site: ShrinkSite;
  readonly #options: SearchOptions;
  readonly #minDepth: number;
  readonly #deadlineMs: number;
  readonly #tried = new Set<string>();

  constructor(finding: Finding, site: ShrinkSite, options: SearchOptions) {
    this.best = finding;
    this.#site = site;
    this.#options = options;
    this.#minDepth = options.depth?.min ?? 0;
    this.clearedDepth = this.#minDepth - 1;
    this.#deadlineMs = performance.now() + site.maxMs;
  }

  get provenSmallest(): boolean {
    return this.best.cases.length === 1 && this.clearedDepth === this.#depth - 1 && this.#depth >= 0;
  }

  async shrink(): Promise<void> {
    await this.#step();
    if (this.best.cases.length > 1 || this.#depth < 0) return;
    await this.#sweep();
    if (!this.provenSmallest && (await this.#firstFailure(this.#samples()))) await this.#step();
  }

  get #depth(): number {
    return this.#site.space.depthOf(this.best.cases[0]);
  }

  get #isSpent(): boolean {
    return this.runs >= this.#site.maxRuns || performance.now() > this.#deadlineMs;
  }

  /** Undefined for an input that has been tried: had it failed that way, it would not be offered again. */
  async #failing(cases: Input): Promise<Finding | undefined> {
    if (this.#tried.has(this.#site.space.formatInput(cases))) return undefined;
    const result = await this.#site.attempt(cases);
    return result.verdict === this.best.result.verdict ? { cases, result } : undefined;
  }

  #record(cases: Input, finding: Finding | undefined): void {
    const text = this.#site.space.formatInput(cases);
    if (!this.#tried.has(text)) this.runs++;
    this.#tried.add(text);
    this.best = finding ?? this.best;
    this.#options.onEvent?.({ type: 'progress', label: 'Shrinking', done: this.runs, total: this.#site.maxRuns });
  }

  /** fast-check walks down from the failure, one smaller neighbour at a time. */
  async #step(): Promise<void> {
    const { space } = this.#site;
    const start = this.best.cases;
    // fast-check takes any throw for a counterexample, so the judge's own faults go around it.
    let fault: { error: unknown } | undefined;
    const goesOn = (): boolean => !fault && !this.#isSpent;
    const minDepth = this.#minDepth;
    const arbitrary = new SteppingArbitrary<Input>({
      draw: () => start,
      accepts: (value): value is Input => Array.isArray(value),
      *smaller(cases) {
        for (const candidate of smallerInputs(cases, space, minDepth)) {
          if (!goesOn()) return;
          yield candidate;
        }
      },
    });
    const passes = async (cases: Input): Promise<boolean> => {
      if (cases === start) return false;
      try {
        this.#options.signal?.throwIfAborted();
        const finding = await this.#failing(cases);
        this.#record(cases, finding);
        return !finding;
      } catch (error) {
        fault = { error };
        return true;
      }
    };
    await check(asyncProperty(arbitrary, passes), { examples: [[start]], numRuns: 1, endOnFailure: false });
    if (fault) throw fault.error;
  }

  /** Tries whole depths, from the least, for as long as they fit the budget. The first failure is then the smallest. */
  async #sweep(): Promise<void> {
    const { space, maxRuns } = this.#site;
    const layers: PuzzleCase[][] = [];
    let count = 0;
    let wholeBelowDepth = 0;
    for (const candidate of space.shallowestCases(this.best.cases[0].goal)) {
      const depth = space.depthOf(candidate);
      wholeBelowDepth = depth;
      if (depth < this.#minDepth) continue;
      if (depth >= this.#depth || ++count > SWEEP_SHARE * maxRuns) break;
      layers[depth] ??= [];
      layers[depth].push(candidate);
    }
    for (let depth = this.#minDepth; depth < wholeBelowDepth; depth++) {
      if ((await this.#firstFailure(layers[depth])) || this.#isSpent) return;
      this.clearedDepth = depth;
    }
  }

  *#samples(): Generator<PuzzleCase> {
    const { space, maxRuns } = this.#site;
    const [{ goal }] = this.best.cases;
    const end = this.#depth;
    const perDepth = Math.ceil((maxRuns - this.runs) / (end - this.clearedDepth));
    for (let depth = this.clearedDepth + 1; depth < end; depth++) {
      yield* take(space.draw({ seed: SAMPLE_SEED, goal, depth: { min: depth, max: depth } }), perDepth);
    }
  }

  async #firstFailure(candidates: Iterable<PuzzleCase>): Promise<boolean> {
    const before = this.best;
    await workInOrder({
      items: candidates,
      lanes: this.#site.lanes,
      signal: this.#options.signal,
      // Null says that time is up.
      work: (candidate) => (performance.now() > this.#deadlineMs ? null : this.#failing([candidate])),
      isLast: (finding) => finding !== undefined,
      collect: (finding, candidate) => finding === null || this.#record([candidate], finding),
    });
    return this.best !== before;
  }
}
