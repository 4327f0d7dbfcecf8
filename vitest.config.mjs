import { configDefaults, defineConfig } from 'vitest/config';

/** These need no display and no build. `npm run test:unit` runs them alone. They share their modules, which are slow to load. */
const UNIT_TESTS = '{packages,apps}/*/test/**/*.unit.test.ts';

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: [UNIT_TESTS], isolate: false, testTimeout: 20_000 } },
      {
        test: {
          name: 'desktop',
          include: ['{packages,apps}/*/test/**/*.test.ts', 'tests/**/*.test.ts'],
          exclude: [...configDefaults.exclude, UNIT_TESTS, 'tests/gnome/**'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
