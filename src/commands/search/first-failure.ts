import { workInOrder } from '../../core/in-order.ts';
import { type Attempt, isBorderline } from '../../inputs/input.ts';
import type { Target } from './target.ts';
import { plainTrials, type Stretch, type Trial, type TrialResult } from './trial.ts';

export interface PlacedResult extends TrialResult, Pick<Trial, 'position'> {}

/** Gets each result in order, with the number of runs that the budget now seems to allow. */
export type OnResult = (placed: PlacedResult, expectedRuns: number) => void;

/** The failure that comes first in the sequence, whichever job meets one first. A borderline timeout comes last. */
export async function firstFailure(
  { lanes, task }: Target,
  trials: Iterable<Trial>,
  { runs = Number.POSITIVE_INFINITY, durationMs = Number.POSITIVE_INFINITY, shard }: Partial<Stretch>,
  onResult: OnResult,
): Promise<PlacedResult | undefined> {
  const startedAtMs = performance.now();
  const ownRuns = Math.ceil(runs / (shard?.count ?? 1));
  function* inTime(): Generator<Trial> {
    for (const trial of trials) {
      yield trial;
      if (performance.now() - startedAtMs > durationMs) return;
    }
  }
  const isClear = ({ result }: Attempt): boolean => result.verdict !== 'AC' && !isBorderline(result, task.limits);
  let failure: PlacedResult | undefined;
  let doneRuns = 0;
  await workInOrder({
    items: inTime(),
    lanes,
    signal: task.host.signal,
    work: (trial) => trial.run(),
    isLast: (outcome) => outcome !== undefined && isClear(outcome),
    collect: (outcome, { position }) => {
      if (!outcome) return;
      const placed = { ...outcome, position };
      if (isClear(placed) || (!failure && placed.result.verdict !== 'AC')) failure = placed;
      const runsInTime = Math.ceil((++doneRuns * durationMs) / (performance.now() - startedAtMs));
      onResult(placed, Math.max(doneRuns, Math.min(ownRuns, runsInTime)));
    },
  });
  return failure;
}

/** Searches a stretch of the target's own inputs, and lends `work` the first failure while it can still be judged. */
export async function withFirstFailure<Result>(
  target: Target,
  stretch: Stretch,
  onResult: OnResult,
  work: (failure: PlacedResult | undefined) => Result | Promise<Result>,
): Promise<Result> {
  const { sizing, draws } = target.space;
  const phases = sizing && new (await import('./phases.ts')).Phases(target, sizing, stretch);
  try {
    await phases?.prepare();
    const trials = phases?.trials() ?? plainTrials(draws(stretch.seed), target, stretch);
    return await work(await firstFailure(target, trials, stretch, onResult));
  } finally {
    await phases?.close();
  }
}
