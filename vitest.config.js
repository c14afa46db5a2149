import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { linuxOnlyFiles } from './test/support/linux-only.js';
import { SlowFirst } from './test/support/sequencer.js';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: linuxOnlyFiles(),
    reporters: ['./test/support/skipped-reporter.ts', 'default'],
    globalSetup: 'test/support/global-setup.ts',
    // Many tests wait for a limit to pass, and another can have the core meanwhile.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    // Loading the product anew for each file would take a tenth of the whole time. So tests undo what they stub.
    isolate: false,
    sequence: { sequencer: SlowFirst },
    // Generous, because tests run real compilers. No test asserts on speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
