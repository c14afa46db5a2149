import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { linuxOnlyFiles } from './test/support/linux-only.js';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: linuxOnlyFiles(),
    reporters: ['./test/support/skipped-reporter.ts', 'default'],
    globalSetup: 'test/support/global-setup.ts',
    // Tests mostly wait for other processes, so no core needs to be kept free.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Generous, because tests run real compilers. No test asserts on speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
