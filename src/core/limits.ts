export interface Limits {
  /** CPU time, summed over all threads and processes. */
  readonly timeMs: number;
  /** Peak resident memory. */
  readonly memoryKiB: number;
  /** The most that a program may write to any one stream or file. */
  readonly outputBytes: number;
}

export const DEFAULT_LIMITS: Limits = { timeMs: 1000, memoryKiB: 256 * 1024, outputBytes: 64 * 1024 * 1024 };
