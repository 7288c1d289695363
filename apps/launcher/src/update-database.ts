import { migrate } from '@emend/database';
import { BadSettings, type Config } from './config';
import { checkServices } from './preflight';

/** Migrates for a web app and workers that are started apart, and says what it did. */
export async function updateDatabase(config: Config): Promise<string> {
  if (!config.databaseUrl) {
    throw new BadSettings(
      'Set DATABASE_URL to the database to migrate. "emend serve" migrates its own by itself.',
    );
  }
  await checkServices({ ...config, redisUrl: undefined });
  const applied = await migrate(config.databaseUrl);
  return applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The database is up to date.';
}
