import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type LocalPostgres, startLocalPostgres } from './local-postgres';

/** An empty server whose files go when it stops. */
export async function startThrowawayPostgres(): Promise<LocalPostgres> {
  const folder = await mkdtemp(join(tmpdir(), 'emend-throwaway-'));
  const remove = () => rm(folder, { recursive: true, force: true });
  try {
    const server = await startLocalPostgres(folder, { durable: false });
    return { ...server, stop: () => server.stop().finally(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}
