import { defineConfig } from 'vitest/config';

// A suite of its own, since it needs Windows or Wine. .ci/check-windows runs it.
export default defineConfig({
  test: {
    include: ['test/windows/*.windows.ts'],
    globalSetup: 'test/windows/global-setup.ts',
    // Side by side, Wine's slow starts would only hold each other up.
    maxWorkers: 1,
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
