import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { Services } from './services';

const CHECK_TIMEOUT_MS = 2000;
const WORKER_SILENCE_MS = 30_000;

// A client that is reconnecting holds a command rather than failing it.
const status = (check: Promise<boolean>) =>
  Promise.race([check.catch(() => false), setTimeout(CHECK_TIMEOUT_MS, false, { ref: false })]).then((ok) =>
    ok ? ('up' as const) : ('down' as const),
  );

export const liveWorkers = () => ({ seenAt: { gt: new Date(Date.now() - WORKER_SILENCE_MS) } });

export async function hasLiveWorker({ db }: Services): Promise<boolean> {
  return (await db.heartbeat.count({ where: liveWorkers() })) > 0;
}

export async function checkHealth(services: Services) {
  const [database, queue, worker] = await Promise.all([
    status(services.db.$queryRaw`SELECT 1`.then(() => true)),
    status(services.queue.ping().then(() => true)),
    status(hasLiveWorker(services)),
  ]);
  return { ok: [database, queue, worker].every((part) => part === 'up'), database, queue, worker };
}

export async function reportAlive(
  { db }: Services,
  workerId: string,
  work: { threads: number; runIds: string[] },
): Promise<void> {
  const beat = {
    ...work,
    seenAt: new Date(),
    host: hostname(),
    pid: process.pid,
    memoryBytes: process.memoryUsage.rss(),
  };
  await db.heartbeat.upsert({ where: { workerId }, create: { workerId, ...beat }, update: beat });
}

/** Also forgets the workers that died without saying so. */
export async function reportGone({ db }: Services, workerId: string): Promise<void> {
  const silentSince = new Date(Date.now() - WORKER_SILENCE_MS);
  await db.heartbeat.deleteMany({ where: { OR: [{ workerId }, { seenAt: { lt: silentSince } }] } });
}
