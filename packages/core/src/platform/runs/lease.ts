import type { Prisma, Run } from '../../generated/client';
import { Refusal } from '../refusal';
import type { Transaction } from '../services/database';
import type { Services } from '../services/services';
import { leaseEnd } from '../services/timing';
import { type LockedTable, withTableLock } from '../table/lock-table';
import { announceFailures } from './announce-failures';
import { changeAndReroute } from './request-routing';

// A worker's hold on a run. Delivery is at least once; the attempt number makes the effect at most once.

export const held = ({ id, attempt }: Run) => ({ id, attempt, state: 'running' as const });

/** Runs of a kind take turns on a table, and routing passes on a dataset. */
const lineOf = ({ tableId, datasetId, kind }: Run) =>
  kind === 'route' ? { datasetId, kind } : { tableId, kind };
const ROUTING_LOCK = 1_701_668_206;

/** Runs that a worker should have and none does: not yet started, or abandoned. */
export const unattended = (): Prisma.RunWhereInput => ({
  kind: { not: 'outside' },
  OR: [{ state: 'queued' }, { state: 'running', leaseUntil: { lte: new Date() } }],
});

/**
 * Always the table before the run, or two transactions could deadlock. An import has no table yet. Null if
 * the dataset has been deleted, and the run with it.
 */
function transact<Result>(
  services: Services,
  { tableId }: Run,
  work: (tx: Transaction, table?: LockedTable) => Promise<Result>,
  first?: (tx: Transaction) => Promise<void>,
): Promise<Result | null> {
  if (tableId === null) {
    return services.db.$transaction(async (tx) => {
      await first?.(tx);
      return work(tx);
    });
  }
  return withTableLock(services, tableId, work, first).catch((error) => {
    if (error instanceof Refusal && error.code === 'notFound') return null;
    throw error;
  });
}

/** Null if there is nothing to do: the run has ended, is in other hands, or waits behind one of its kind. */
export async function claimRun(services: Services, id: string, engineVersion: string): Promise<Run | null> {
  const claimable = { id, attemptsLeft: { gt: 0 }, ...unattended() };
  const run = await services.db.run.findFirst({ where: claimable });
  if (!run) return null;
  return transact(services, run, async (tx, table) => {
    if (run.kind === 'route')
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(${ROUTING_LOCK}::int, hashtext(${run.datasetId}))`;
    const ahead = { ...lineOf(run), state: 'running' as const, id: { not: id } };
    const takesTurns = !['import', 'column', 'request', 'download'].includes(run.kind);
    if (takesTurns && (await tx.run.count({ where: ahead })) > 0) return null;
    const [claimed] = await tx.run.updateManyAndReturn({
      where: claimable,
      data: {
        ...(table && { version: table.version, method: table.method, seed: table.seed, engineVersion }),
        state: 'running',
        attempt: { increment: 1 },
        attemptsLeft: { decrement: 1 },
        leaseUntil: leaseEnd(services.timing),
        startedAt: new Date(),
      },
    });
    return claimed ?? null;
  });
}

/** False once the run has been cancelled or taken over. */
export async function renewLease(
  services: Services,
  run: Run,
  progress: { stage?: string; progress?: number },
) {
  const { count } = await services.db.run.updateMany({
    where: held(run),
    data: { ...progress, leaseUntil: leaseEnd(services.timing) },
  });
  return count === 1;
}

/** For a worker that is shutting down: the next one need not wait for the lease to run out. */
export async function releaseLease({ db }: Services, run: Run): Promise<void> {
  await db.run.updateMany({
    where: held(run),
    data: { leaseUntil: new Date(), attemptsLeft: { increment: 1 } },
  });
}

/** After an error that may not come again, such as a lost connection. The attempt is spent, and the sweep starts the next. */
export async function abandonAttempt({ db }: Services, run: Run): Promise<void> {
  await db.run.updateMany({ where: held(run), data: { leaseUntil: new Date() } });
}

/** Ends these runs as failed, and lets the jobs that were waiting for them go on. */
export async function failRuns(
  services: Services,
  where: Prisma.RunWhereInput,
  error: string,
): Promise<void> {
  const waiting = await services.db.job.findMany({ where: { runs: { some: { runs: { some: where } } } } });
  await changeAndReroute(services, { id: { in: waiting.map(({ datasetId }) => datasetId) } }, async (tx) => {
    const data = { state: 'failed' as const, error, finishedAt: new Date() };
    await announceFailures(tx, await tx.run.updateManyAndReturn({ where, data }));
  });
}

export const failRun = (services: Services, run: Run, error: string) => failRuns(services, held(run), error);

/** Rolls back what an attempt stored before it found that it had lost its run. */
const LOST = Symbol('lost');

/**
 * Writes a run's result in one transaction, if this attempt still holds the run. `store` comes first, and writes
 * the bulk of it before any table is locked, so that people's writes need not wait.
 */
export function publishRun<Result>(
  services: Services,
  run: Run,
  publish: (tx: Transaction, table?: LockedTable) => Promise<Result>,
  store?: (tx: Transaction) => Promise<void>,
): Promise<Result | null> {
  const finish = async (tx: Transaction, table?: LockedTable) => {
    const { count } = await tx.run.updateMany({
      where: held(run),
      data: { state: 'succeeded', progress: 1, finishedAt: new Date() },
    });
    if (count === 0) throw LOST;
    return publish(tx, table);
  };
  const storeIfHeld = async (tx: Transaction) => {
    if ((await tx.run.count({ where: held(run) })) === 0) throw LOST;
    await store?.(tx);
  };
  return transact(services, run, finish, store && storeIfHeld).catch((error) => {
    if (error === LOST) return null;
    throw error;
  });
}

/** Wakes the run that had to wait for this one. */
export async function wakeSuccessor({ db, queue }: Services, run: Run): Promise<void> {
  const next = await db.run.findFirst({ where: { ...lineOf(run), state: 'queued' }, orderBy: { id: 'asc' } });
  if (next) queue.wake(next);
}
