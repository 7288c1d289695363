import { join } from 'node:path';
import { claimDataFolder, migrate, startLocalPostgres } from '@emend/database';
import { noTelemetry } from './bootstrap/checkout.js';
import { type Config, isEveryInterface } from './config';
import { waitUntilHealthy } from './health';
import { type Lifetime, type LifetimeOptions, live } from './lifetime';
import type { Mode } from './modes';
import { checkPort, checkServices } from './preflight';
import { startProgram } from './program';
import { keptSecret } from './secret';

/** Runs the database, the web app and a worker until it is asked to stop, or rejects when one of them fails. */
export const serve = (config: Config, mode: Mode, options: LifetimeOptions): Promise<void> =>
  live(options, (lifetime) => start(config, mode, lifetime));

async function start(config: Config, mode: Mode, lifetime: Lifetime) {
  const { signal, report, fail, defer } = lifetime;
  defer(await claimDataFolder(config.dataFolder, fail));
  await checkPort(config);
  await checkServices(config);
  const secret = config.secret ?? (await keptSecret(config.dataFolder));
  await mode.prepare(signal, report);

  signal.throwIfAborted();
  const databaseUrl = config.databaseUrl ?? (await startDatabase(config.dataFolder, lifetime));
  const applied = await migrate(databaseUrl);
  if (applied.length > 0) report('Brought the database up to date.');

  signal.throwIfAborted();
  const env = {
    ...noTelemetry,
    // Longer than a proxy or a client keeps an idle connection, or it may send a request on one that is being closed.
    KEEP_ALIVE_TIMEOUT: '125000',
    ...config.env,
    NODE_ENV: mode.nodeEnv,
    HOSTNAME: config.host,
    PORT: String(config.port),
    DATABASE_URL: databaseUrl,
    EMEND_SECRET: secret,
    EMEND_URL: config.url,
  };
  const stops = Object.values(mode.programs(config)).map((program) => startProgram(program, env, fail));
  defer(() => Promise.all(stops.map((stop) => stop())));

  await mode.fill?.(env, signal, report);
  await waitUntilHealthy(config.localUrl, signal);
  report(`\nEmend is ready at ${config.url}\nThe data folder is ${config.dataFolder}. Press Ctrl+C to stop.`);
  if (mode.notice) report(mode.notice);
  if (isEveryInterface(config.host) && !config.env.EMEND_URL) {
    report('To sign in from other machines, set EMEND_URL to the address that they open.');
  }
}

async function startDatabase(dataFolder: string, { report, fail, defer }: Lifetime): Promise<string> {
  const postgres = await startLocalPostgres(join(dataFolder, 'postgres'), { onDeath: fail });
  defer(postgres.stop);
  if (postgres.isEmbedded)
    report('Using the Postgres from npm, a last resort. To choose another, see docs/running.md.');
  return postgres.url;
}
