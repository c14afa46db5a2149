import { isInShard, type Shard } from '../core/shard.ts';
import { workInOrder } from '../judge/in-order.ts';
import { chargedMs } from '../judge/precedence.ts';
import type { TestResult } from '../judge/results.ts';
import type { CaseFilter, PuzzleCase } from '../problems/sliding/case.ts';
import type { PuzzleSpace } from '../problems/sliding/space.ts';

export interface Budget {
  /** Inputs over all shards. */
  readonly runs?: number;
  readonly durationMs?: number;
}

export interface Tried<Input> {
  /** The input's place in the whole sequence, over all shards. */
  readonly position: number;
  readonly input: Input;
  readonly result: TestResult;
}

export interface Search<Input> {
  readonly inputs: Iterable<Input>;
  readonly attempt: (input: Input) => Promise<TestResult>;
  readonly lanes: number;
  readonly budget: Budget;
  readonly shard?: Shard;
  readonly signal?: AbortSignal;
  /** Gets each result in order, with the number of runs that the budget now seems to allow. */
  readonly onResult: (tried: Tried<Input>, expectedRuns: number) => void;
}

/** The failure that comes first in the sequence, whichever job meets one first. */
export async function firstFailure<Input>(search: Search<Input>): Promise<Tried<Input> | undefined> {
  const { runs = Number.POSITIVE_INFINITY, durationMs = Number.POSITIVE_INFINITY } = search.budget;
  const startedAtMs = performance.now();
  const ownRuns = Math.ceil(runs / (search.shard?.count ?? 1));
  function* withinBudget(): Generator<{ position: number; input: Input }> {
    let position = 0;
    for (const input of search.inputs) {
      if (isInShard(position, search.shard)) yield { position, input };
      if (++position >= runs || performance.now() - startedAtMs > durationMs) return;
    }
  }
  let failure: Tried<Input> | undefined;
  await workInOrder({
    items: withinBudget(),
    lanes: search.lanes,
    signal: search.signal,
    work: ({ input }) => search.attempt(input),
    isLast: ({ verdict }) => verdict !== 'AC',
    collect: (result, { position, input }, index) => {
      const tried = { position, input, result };
      if (result.verdict !== 'AC') failure = tried;
      const runsInTime = Math.ceil(((index + 1) * durationMs) / (performance.now() - startedAtMs));
      search.onResult(tried, Math.max(index + 1, Math.min(ownRuns, runsInTime)));
    },
  });
  return failure;
}

/** Where an input may hold many cases, the inputs grow from one case to a full run's worth. */
export function* drawnInputs(
  space: PuzzleSpace,
  choice: CaseFilter & { readonly seed: number },
): Generator<PuzzleCase[]> {
  let size = 1;
  let cases: PuzzleCase[] = [];
  for (const puzzleCase of space.draw(choice)) {
    if (cases.push(puzzleCase) < size) continue;
    yield cases;
    cases = [];
    size = Math.min(2 * size, space.casesPerRun);
  }
  if (cases.length > 0) yield cases;
}

export function larger(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}

/** The slowest input so far, and the most memory. */
export class Extremes<Input> {
  slowest: { input: Input; value: number } | null = null;
  peakMemoryKiB: number | null = null;

  add(input: Input, result: Pick<TestResult, 'cpuMs' | 'wallMs' | 'memoryKiB'>): void {
    const value = chargedMs(result);
    if (!this.slowest || value > this.slowest.value) this.slowest = { input, value };
    this.peakMemoryKiB = larger(this.peakMemoryKiB, result.memoryKiB);
  }
}
