import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';
import getPort from 'get-port';

// Each Playwright process loads this file again, and inherits the first one's choice.
process.env.EMEND_E2E_PORT ||= String(await getPort({ host: '127.0.0.1' }));
const port = process.env.EMEND_E2E_PORT;
const baseURL = `http://127.0.0.1:${port}`;

const chromiumOnPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

const firstRun = 'clean-a-table.spec.ts';

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 360_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    trace: 'retain-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || chromiumOnPath,
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
  projects: [
    // This one needs an empty instance, and creates the admin that the others sign in as.
    { name: 'first-run', testMatch: firstRun },
    { name: 'app', testMatch: '*.spec.ts', testIgnore: firstRun, dependencies: ['first-run'] },
  ],
  webServer: {
    command: 'node --import tsx scripts/e2e-server.ts',
    url: `${baseURL}/api/health`,
    // Emptied, so that the tests never reach the servers of a real installation.
    env: { PORT: port, DATABASE_URL: '', REDIS_URL: '', EMEND_HOST: '', EMEND_URL: '' },
    stdout: 'pipe',
    timeout: 600_000,
    gracefulShutdown: { signal: 'SIGTERM', timeout: 60_000 },
  },
});
