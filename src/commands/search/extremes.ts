import { larger } from '../../core/numbers.ts';
import { chargedMs } from '../../exec/precedence.ts';
import type { TestResult } from '../../report/schema/common.ts';

/** The slowest input so far, and the most memory. */
export class Extremes<Item> {
  slowest: { input: Item; value: number } | null = null;
  peakMemoryKiB: number | null = null;

  add(input: Item, result: Pick<TestResult, 'cpuMs' | 'wallMs' | 'memoryKiB'>): void {
    const value = chargedMs(result);
    if (!this.slowest || value > this.slowest.value) this.slowest = { input, value };
    this.peakMemoryKiB = larger(this.peakMemoryKiB, result.memoryKiB);
  }
}
