import type { TestResult } from './results.ts';

/** Every test is worth the same. Rounded down, so that only a full pass shows 100. */
export function scoreOf(results: readonly Pick<TestResult, 'verdict'>[], testCount: number): number {
  const passedCount = results.filter(({ verdict }) => verdict === 'AC').length;
  return testCount === 0 ? 0 : Math.floor((10_000 * passedCount) / testCount) / 100;
}
