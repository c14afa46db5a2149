import { setImmediate as nextTurn } from 'node:timers/promises';

const MAX_BUSY_MS = 25;

/** Work that never waits must still give timers, the progress bar and Ctrl-C a turn now and then. */
export class Pacer {
  readonly #signal: AbortSignal | undefined;
  #dueAtMs: number = performance.now() + MAX_BUSY_MS;

  constructor(signal: AbortSignal | undefined) {
    this.#signal = signal;
  }

  get isDue(): boolean {
    return performance.now() > this.#dueAtMs;
  }

  /** Gives that turn if it is due, and rejects once the signal has aborted. */
  async pause(): Promise<void> {
    if (this.isDue) {
      await nextTurn();
      this.#dueAtMs = performance.now() + MAX_BUSY_MS;
    }
    this.#signal?.throwIfAborted();
  }
}
