import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkout } from './bootstrap/checkout.js';
import { runNpm } from './bootstrap/run-npm.js';
import { type Config, readConfig } from './config';
import type { Mode } from './modes';

const PASSWORD = 'demo-password';

const NO_SIGN_ON = {
  EMEND_OIDC_ISSUER: '',
  EMEND_OIDC_CLIENT_ID: '',
  EMEND_OIDC_CLIENT_SECRET: '',
  EMEND_PASSWORDS: '',
};

/** Whatever could lead to a real installation, or let other machines in, is dropped. */
export function demoConfig(environment: Config['env']): Config {
  const { EMEND_HOST, EMEND_URL, EMEND_SECRET, DATABASE_URL, REDIS_URL, ...rest } = environment;
  const config = readConfig({ ...rest, EMEND_DATA_DIR: join('.emend', 'demo') }, checkout);
  // Empty rather than unset, or Next would take it from a .env file.
  return {
    ...config,
    env: { ...config.env, ...NO_SIGN_ON, REDIS_URL: '', EMEND_SMTP_URL: '', EMEND_DEMO_PASSWORD: PASSWORD },
  };
}

const runSeeder = (env: Config['env'], signal: AbortSignal) =>
  runNpm(['run', 'seed', '--workspace', '@emend/demo'], { cwd: checkout, signal, env });

/** Runs as `mode` does, and fills the database the first time. */
export function asDemo(mode: Mode, dataFolder: string, seed = runSeeder): Mode {
  const marker = join(dataFolder, 'seeded');
  return {
    ...mode,
    async prepare(signal, report) {
      // Seeding that was cut short starts afresh.
      if (!existsSync(marker)) await rm(join(dataFolder, 'postgres'), { recursive: true, force: true });
      await mode.prepare(signal, report);
    },
    async fill(env, signal, report) {
      if (existsSync(marker)) return;
      report('Making the demo’s data and team.');
      await seed(env, signal);
      await writeFile(marker, '');
    },
    notice:
      'This is a DEMO: its data and people are invented, and anyone on this machine can sign in as any of them.\n' +
      'Your changes are kept. To start afresh, stop it and delete the data folder.',
  };
}
