import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { linuxOnlyFiles } from './test/support/linux-only.js';
import { SlowFirst } from './test/support/sequencer.js';

// Generous, because tests run real compilers. No test asserts on speed.
const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 };
/** These look at the judge's own process: its children, its descriptors and its threads. */
const OWN_PROCESS = ['test/runner/linux/{escapes,launcher}.test.ts'];

export default defineConfig({
  test: {
    reporters: ['./test/support/skipped-reporter.ts', 'default'],
    globalSetup: 'test/support/global-setup.ts',
    // Many tests wait for a limit to pass, and another can have the core meanwhile.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    sequence: { sequencer: SlowFirst },
    projects: [
      { test: { ...timeouts, name: 'alone', include: OWN_PROCESS, exclude: linuxOnlyFiles() } },
      {
        test: {
          ...timeouts,
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: [...OWN_PROCESS, ...linuxOnlyFiles()],
          // Loading the product anew for each file costs half a second. So tests undo what they stub.
          isolate: false,
        },
      },
    ],
  },
});
