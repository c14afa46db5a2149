import { setImmediate } from 'node:timers/promises';
import type { WorkOptions } from '../core/events.ts';

const SLICE_MS = 50;

interface Pace extends WorkOptions {
  readonly label: string;
  /** At least 1. Items past this many are not taken. */
  readonly total: number;
}

/** A loop that keeps the processor busy, but pauses now and then for the progress bar and for Ctrl-C. */
export async function forEachPaced<Item>(
  items: Iterable<Item>,
  pace: Pace,
  visit: (item: Item) => void,
): Promise<void> {
  const { label, total, onEvent, signal } = pace;
  let done = 0;
  let pauseAtMs = performance.now() + SLICE_MS;
  onEvent?.({ type: 'progress', label, done, total });
  for (const item of items) {
    visit(item);
    if (++done === total) break;
    if (performance.now() < pauseAtMs) continue;
    onEvent?.({ type: 'progress', label, done, total });
    await setImmediate();
    signal?.throwIfAborted();
    pauseAtMs = performance.now() + SLICE_MS;
  }
  signal?.throwIfAborted();
}
