import { defineConfig } from 'vitest/config';

// These tests need GNOME Shell. `npm run test:gnome` sets one up, and runs them with it.
export default defineConfig({
  test: {
    include: ['tests/gnome/*.test.ts'],
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
