import { randomInt } from 'node:crypto';
import { digestOf } from '../core/digest.ts';
import { UsageError } from '../core/errors.ts';
import { REPORT_FORMAT_VERSION } from '../judge/results.ts';
import type { PuzzleCase } from '../problems/sliding/case.ts';
import { savedInputs, toCounterexample } from './counterexample.ts';
import type { FuzzReport } from './results.ts';
import { type Budget, drawnInputs, Extremes, firstFailure, type Tried } from './search.ts';
import { openTarget, type SearchOptions, type Target } from './target.ts';

export interface FuzzOptions extends SearchOptions, Budget {
  /** The same seed gives the same inputs and the same finding. Default: a random one. */
  readonly seed?: number;
}

/** A program gets a time, since its speed is unknown. A function gets a count, which suits a test suite. */
function budgetOf({ runs, durationMs, program, solver }: FuzzOptions): Budget {
  if (runs !== undefined || durationMs !== undefined) {
    if (!((runs ?? 1) >= 1 && (durationMs ?? 1) > 0)) throw new UsageError('the budget must be positive');
    return { runs, durationMs };
  }
  if (program !== undefined) return { durationMs: 10_000 };
  return { runs: solver ? 1000 : 20_000 };
}

export function chooseSeed({ seed, shard }: Pick<FuzzOptions, 'seed' | 'shard'>): number {
  if (seed === undefined && shard) throw new UsageError('shards must agree on their inputs: give them all one --seed');
  if (seed === undefined) return randomInt(1, 2 ** 31);
  if (!Number.isSafeInteger(seed) || seed < 0) throw new UsageError('the seed must be a whole number of at least 0');
  return seed;
}

async function fuzzTarget(target: Target, seed: number, options: FuzzOptions): Promise<Omit<FuzzReport, 'durationMs'>> {
  const { space, subject, goal } = target;
  const { attempt, lanes } = subject;
  const { depth, shard, signal, onEvent } = options;
  const budget = budgetOf(options);
  const extremes = new Extremes<readonly PuzzleCase[]>();
  let [savedRuns, runs, replayRuns] = [0, 0, 1];
  let found: Tried<PuzzleCase[]> | undefined;
  if (attempt) {
    const [first] = drawnInputs(space, { seed, depth, goal });
    if (!first) throw new UsageError(`${target.problem.id} has no board in that range of depths`);
    const search = { attempt, lanes, signal };
    found = await firstFailure({
      ...search,
      inputs: await savedInputs(target, options),
      budget: {},
      onResult: ({ input, result }) => {
        extremes.add(input, result);
        if (result.verdict === 'AC') savedRuns++;
        else runs++;
      },
    });
    found ??= await firstFailure({
      ...search,
      inputs: drawnInputs(space, { seed, depth, goal }),
      budget,
      shard,
      onResult: ({ input, result, position }, total) => {
        extremes.add(input, result);
        replayRuns = position + 1;
        onEvent?.({ type: 'progress', label: 'Fuzzing', done: ++runs, total });
      },
    });
  }
  const counterexample =
    attempt && found
      ? await toCounterexample({ cases: found.input, result: found.result }, target, attempt, options)
      : null;
  const { slowest, peakMemoryKiB } = extremes;
  const job = [target.header.problem, subject.identity?.().portable ?? subject.name, seed, depth, goal, budget];
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    command: 'fuzz',
    ...target.header,
    fingerprint: shard ? digestOf(job) : null,
    program: subject.name,
    verdict: attempt ? (counterexample?.verdict ?? 'AC') : 'CE',
    seed,
    runs,
    savedRuns,
    replayRuns,
    failures: found ? 1 : 0,
    counterexample,
    compilerOutput: subject.compilerOutput,
    slowest: slowest && { ...slowest, input: space.formatInput(slowest.input) },
    peakMemoryKiB,
  };
}

/** Searches for an input that the program, the function or the reference gets wrong, and shrinks it. */
export async function fuzz(options: FuzzOptions = {}): Promise<FuzzReport> {
  const startedAtMs = performance.now();
  const seed = chooseSeed(options);
  const target = await openTarget(options, true);
  try {
    options.onEvent?.({ type: 'notice', message: `Fuzzing ${target.subject.name} with seed ${seed}.` });
    return { ...(await fuzzTarget(target, seed, options)), durationMs: Math.round(performance.now() - startedAtMs) };
  } finally {
    await target.subject.close();
  }
}
