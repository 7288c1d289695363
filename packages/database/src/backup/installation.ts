import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { claimDataFolder, defaultDataFolder } from '../data-folder';
import { runningUrl, startLocalPostgres } from '../local-postgres';

/**
 * Lends `work` the database that `emend serve` would use with these variables. A local server that is not running is
 * started for the while, and made first if `creates`.
 */
export async function withInstallation<Result>(
  { DATABASE_URL, EMEND_DATA_DIR }: Record<string, string | undefined>,
  { creates }: { creates: boolean },
  work: (url: string, place: string) => Promise<Result>,
): Promise<Result> {
  if (DATABASE_URL) return work(DATABASE_URL, 'the database at DATABASE_URL');
  const dataFolder = resolve(EMEND_DATA_DIR || defaultDataFolder);
  const folder = join(dataFolder, 'postgres');
  const running = await runningUrl(folder);
  if (running) return work(running, dataFolder);
  if (!creates && !existsSync(join(folder, 'data'))) {
    throw new Error(
      `There is no database in ${dataFolder} that this account can read. Set EMEND_DATA_DIR or DATABASE_URL as for the server.`,
    );
  }
  // Should the folder be taken away, the work fails by itself.
  const release = await claimDataFolder(dataFolder, () => {});
  try {
    const server = await startLocalPostgres(folder);
    return await work(server.url, dataFolder).finally(() => server.stop());
  } finally {
    await release();
  }
}
