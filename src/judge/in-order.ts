import { setImmediate as nextTurn } from 'node:timers/promises';

/** Work that never waits must still let signals and timers through. */
const MAX_BUSY_MS = 25;

export interface OrderedWork<Item, Result> {
  readonly items: Iterable<Item>;
  readonly lanes: number;
  readonly work: (item: Item, position: number) => Promise<Result> | Result;
  /** Whether a result ends the work. Later items are not started, and their results are dropped. */
  readonly isLast?: (result: Result) => boolean;
  /** Gets each result in the order of the items, however the lanes interleave. */
  readonly collect: (result: Result, item: Item, position: number) => void;
  readonly signal?: AbortSignal;
}

/** Works on items in parallel, with the outcome of working on them one by one. An error waits for the other lanes. */
export async function workInOrder<Item, Result>(plan: OrderedWork<Item, Result>): Promise<void> {
  const items = plan.items[Symbol.iterator]();
  const finished = new Map<number, [Result, Item]>();
  let startedCount = 0;
  let collectedCount = 0;
  let endPosition = Number.POSITIVE_INFINITY;
  let yieldedAtMs = performance.now();
  let failure: { error: unknown } | undefined;

  async function step(): Promise<boolean> {
    plan.signal?.throwIfAborted();
    const next = items.next();
    if (next.done) return false;
    const position = startedCount++;
    const result = await plan.work(next.value, position);
    if (plan.isLast?.(result)) endPosition = Math.min(endPosition, position + 1);
    finished.set(position, [result, next.value]);
    for (let entry = finished.get(collectedCount); entry && collectedCount < endPosition; ) {
      finished.delete(collectedCount);
      plan.collect(entry[0], entry[1], collectedCount++);
      entry = finished.get(collectedCount);
    }
    if (performance.now() - yieldedAtMs > MAX_BUSY_MS) {
      await nextTurn();
      yieldedAtMs = performance.now();
    }
    return true;
  }

  async function lane(): Promise<void> {
    try {
      while (!failure && startedCount < endPosition && (await step()));
    } catch (error) {
      failure ??= { error };
    }
  }

  await Promise.all(Array.from({ length: plan.lanes }, lane));
  plan.signal?.throwIfAborted();
  if (failure) throw failure.error;
}
