import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';
import getPort from 'get-port';
import { CLIENT } from './apps/web/src/server/testing/client';

// Each Playwright process loads this file again, and inherits the first one's choice.
process.env.EMEND_E2E_PORT ||= String(await getPort({ host: '127.0.0.1' }));
process.env.EMEND_E2E_PROVIDER_PORT ||= String(await getPort({ host: '127.0.0.1' }));
const port = process.env.EMEND_E2E_PORT;
const baseURL = `http://127.0.0.1:${port}`;

// The headless shell opens a page in a fraction of the time that a whole browser takes, but cannot show a window.
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const folders = (process.env.PATH ?? '').split(delimiter);
const chromiumOnPath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name))).find(
  existsSync,
);

/** Only `sign-on.spec.ts` starts this provider, so the others show that passwords work while it is down. */
const signOn = {
  ...CLIENT,
  EMEND_OIDC_ISSUER: `http://127.0.0.1:${process.env.EMEND_E2E_PROVIDER_PORT}`,
  EMEND_OIDC_NAME: 'Example ID',
  EMEND_PASSWORDS: '',
};

const firstRun = 'first-run.spec.ts';
/** These share the people that `join` invites, and count on what is in their inboxes. */
const sharedPeople = ['phone.spec.ts', 'rules.spec.ts', 'scenario-*.spec.ts', 'team-job.spec.ts'];

export default defineConfig({
  testDir: 'e2e',
  // A test often waits for a poll or a run, so it takes three to keep two cores busy.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: [['list'], ['./e2e/every-screen-reporter.ts']],
  timeout: 360_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL,
    // The narrowest window with all tabs in one bar. `checkScreen` tries a phone too.
    viewport: { width: 1280, height: 800 },
    // Spinners keep a core busy when there is no GPU.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || chromiumOnPath,
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
  projects: [
    // This one needs an empty instance, and creates the admin that the others sign in as.
    { name: 'first-run', testMatch: firstRun },
    { name: 'team', testMatch: sharedPeople, workers: 1, dependencies: ['first-run'] },
    { name: 'app', testIgnore: [firstRun, ...sharedPeople], dependencies: ['first-run'] },
  ],
  webServer: {
    command: 'node --import tsx scripts/e2e-server.ts',
    url: `${baseURL}/api/health`,
    // Emptied, so that the tests never reach the servers of a real installation.
    env: { PORT: port, DATABASE_URL: '', REDIS_URL: '', EMEND_HOST: '', EMEND_URL: '', ...signOn },
    stdout: 'pipe',
    timeout: 600_000,
    gracefulShutdown: { signal: 'SIGTERM', timeout: 60_000 },
  },
});
