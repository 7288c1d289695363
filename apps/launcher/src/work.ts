import { join } from 'node:path';
import { checkMigrated, findRunningPostgres } from '@emend/database';
import type { Config } from './config';
import { type Lifetime, type LifetimeOptions, live } from './lifetime';
import type { Mode } from './modes';
import { checkServices } from './preflight';
import { startProgram } from './program';

/** Runs one more worker for an installation that `serve` runs, until it is asked to stop. */
export const work = (config: Config, mode: Mode, options: LifetimeOptions): Promise<void> =>
  live(options, async (lifetime) => {
    const { signal, report, fail, defer } = lifetime;
    await checkServices(config);
    const databaseUrl = config.databaseUrl ?? (await joinDatabase(config.dataFolder, lifetime));
    // To migrate here could change the tables under an older web app.
    await checkMigrated(databaseUrl);
    await mode.prepare(signal, report);

    signal.throwIfAborted();
    const env = { ...config.env, NODE_ENV: mode.nodeEnv, DATABASE_URL: databaseUrl };
    defer(startProgram(mode.programs(config).worker, env, fail));
    report('Started a worker. Press Ctrl+C to stop.');
  });

/** Such a server has another port each time, so the worker cannot wait for it to come back. */
async function joinDatabase(dataFolder: string, { fail, defer }: Lifetime): Promise<string> {
  const postgres = await findRunningPostgres(join(dataFolder, 'postgres'), () =>
    fail(new Error(`The Emend on ${dataFolder} has stopped, so this worker has too.`)),
  );
  if (!postgres) {
    throw new Error(
      `No Emend that this account can reach is running on ${dataFolder}. Start "emend serve" first, or set EMEND_DATA_DIR or DATABASE_URL as for it.`,
    );
  }
  defer(async () => postgres.unwatch());
  return postgres.url;
}
