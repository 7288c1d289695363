// Renews leases while the main thread is busy. JavaScript, so that it starts alike from source and from the bundle.
import { parentPort, workerData } from 'node:worker_threads';
import pg from 'pg';

/** A main thread that stays busy for longer than this is taken to be stuck, and loses its runs. */
const MAX_BUSY_LEASES = 20;

// A run that is locked is being published, and cannot be taken over meanwhile.
const RENEW = `
  UPDATE "Run" SET "leaseUntil" = $3 WHERE id IN (
    SELECT id FROM "Run" JOIN unnest($1::uuid[], $2::int[]) AS held (id, attempt) USING (id, attempt)
    WHERE state = 'running' FOR NO KEY UPDATE OF "Run" SKIP LOCKED)`;

const { databaseUrl, leaseMs, everyMs } = workerData;
/** @param {Error} error */
const report = (error) => parentPort?.postMessage(error);
const pool = new pg.Pool({ connectionString: databaseUrl, max: 1, connectionTimeoutMillis: 10_000 });
pool.on('error', report);

/** @type {{ id: string, attempt: number }[]} */
let held = [];
let heardAt = 0;
parentPort?.on('message', (runs) => {
  [held, heardAt] = [runs, performance.now()];
});

async function renew() {
  if (held.length > 0 && performance.now() - heardAt < MAX_BUSY_LEASES * leaseMs) {
    const until = new Date(Date.now() + leaseMs).toISOString();
    await pool
      .query(RENEW, [held.map(({ id }) => id), held.map(({ attempt }) => attempt), until])
      .catch(report);
  }
  setTimeout(renew, everyMs);
}
void renew();
