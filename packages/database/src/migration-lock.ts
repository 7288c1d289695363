import type pg from 'pg';
import { inTransaction, withConnection } from './connect';

/** That of `prisma migrate`, so that either tool can follow the other. */
const PRISMA_LOCK = 72707369;

const LOCKS = { exclusive: 'pg_advisory_xact_lock', shared: 'pg_advisory_xact_lock_shared' };

/**
 * Lends `work` a connection while no other migration runs. A transaction on a second connection holds the lock, as a
 * session's own would be lost behind a pooler. If that one breaks, the work is stopped.
 */
export function withMigrationLock<T>(
  url: string,
  mode: keyof typeof LOCKS,
  work: (client: pg.Client) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  async function hold(holder: pg.Client) {
    const lost = new AbortController();
    holder.on('error', (error) => lost.abort(error));
    await holder.query(`SELECT ${LOCKS[mode]}(${PRISMA_LOCK})`);
    return withConnection(url, work, AbortSignal.any(signal ? [signal, lost.signal] : [lost.signal]));
  }
  return withConnection(url, (holder) => inTransaction(holder, () => hold(holder)), signal);
}
