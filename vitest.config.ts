import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

// Tests make their own servers, and must never reach those of a real installation.
delete process.env.DATABASE_URL;
delete process.env.REDIS_URL;
process.env.NODE_ENV = 'test';

const needPostgres = '{packages/core,packages/database,apps/worker,apps/launcher}/**/*.test.ts';
const exclude = [...configDefaults.exclude, '**/.next/**', '**/dist/**'];

export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    // Capped, because every test file opens its own pools on the one Postgres.
    maxWorkers: Math.min(availableParallelism(), 4),
    // No test is timed: these only end a hang, and must hold on a slow, busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    teardownTimeout: 60_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'pure',
          include: ['{apps,packages,bench,scripts}/**/*.test.{ts,tsx}'],
          exclude: [...exclude, needPostgres],
        },
      },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: [needPostgres],
          exclude,
          globalSetup: 'packages/database/src/testing/global-setup.ts',
        },
      },
    ],
  },
});
