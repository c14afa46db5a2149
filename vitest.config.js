import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Generous, because tests run real compilers. No test asserts on speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
