import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';

// Tests make their own servers, and must never reach those of a real installation.
delete process.env.DATABASE_URL;
delete process.env.REDIS_URL;
process.env.NODE_ENV = 'test';

const needCommand = 'apps/cli/**/*.test.ts';
const needPostgres =
  '{packages/api,packages/connectors,packages/core,packages/database,apps/worker,apps/launcher,apps/demo,upgrades}/**/*.test.ts';
const compareWithApp = 'scripts/{same-bytes,llm-agent}.test.ts';
const serveRoutes = 'apps/web/src/server/*.test.ts';
const useQueue = 'apps/worker/src/{start-worker,execute-run,ask-agent,fan-out}.test.ts';
const exclude = [...configDefaults.exclude, '**/.next/**', '**/dist/**'];
const startPostgres = 'packages/database/src/testing/global-setup.ts';
const redisUrl = process.env.EMEND_TEST_REDIS_URL;

// They run in the order of their names, so the short tests of `pure` fill the gaps at the end.
const projects = [
  { name: 'command', include: [needCommand], exclude, globalSetup: 'apps/cli/src/testing/global-setup.ts' },
  {
    name: 'postgres',
    include: [needPostgres, serveRoutes, compareWithApp],
    exclude,
    globalSetup: startPostgres,
  },
  {
    name: 'postgres+redis',
    include: redisUrl ? [useQueue] : [],
    globalSetup: startPostgres,
    provide: { redisUrl },
  },
  {
    name: 'pure',
    include: ['{apps,packages,bench,scripts}/**/*.test.{ts,tsx}'],
    exclude: [...exclude, needCommand, needPostgres, serveRoutes, compareWithApp],
  },
];

// The web app's alias is named here, as its tsconfig leaves out the tests' helpers.
const resolve = { alias: { '@': join(import.meta.dirname, 'apps/web/src') } };

const shared = {
  // Loading core and warming it up takes longer than most files' tests, so a worker does it once.
  isolate: false,
  unstubEnvs: true,
  // No test is timed: these only end a hang, and must hold on a slow, busy machine.
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 120_000 } },
};

export default defineConfig({
  test: {
    // One more than the cores, as many tests wait for a server. Capped, as each opens its own pools on Postgres.
    // A project that inherited this would ignore --maxWorkers.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    teardownTimeout: 60_000,
    projects: projects.map((test) => ({ resolve, test: { ...shared, ...test } })),
  },
});
