import type { Prisma, Run } from '../generated/client';
import { type LockedTable, withTableLock } from '../ledger/lock-table';
import { Refusal } from '../refusal';
import type { Transaction } from '../services/database';
import type { Services } from '../services/services';

// A worker's hold on a run. Delivery is at least once; the attempt number makes the effect at most once.

const LEASE_MS = 30_000;

const newLease = () => new Date(Date.now() + LEASE_MS);
const held = ({ id, attempt }: Run) => ({ id, attempt, state: 'running' as const });

/** Runs that no worker has: not yet started, or abandoned. */
export const unattended = (): Prisma.RunWhereInput => ({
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
): Promise<Result | null> {
  if (tableId === null) return services.db.$transaction((tx) => work(tx));
  return withTableLock(services, tableId, work).catch((error) => {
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
    const ahead = { tableId: run.tableId, kind: run.kind, state: 'running' as const, id: { not: id } };
    if (table && (await tx.run.count({ where: ahead })) > 0) return null;
    const [claimed] = await tx.run.updateManyAndReturn({
      where: claimable,
      data: {
        ...(table && { ...table, engineVersion }),
        state: 'running',
        attempt: { increment: 1 },
        attemptsLeft: { decrement: 1 },
        leaseUntil: newLease(),
        startedAt: new Date(),
      },
    });
    return claimed ?? null;
  });
}

/** False once the run has been cancelled or taken over. */
export async function renewLease(
  { db }: Services,
  run: Run,
  progress: { stage?: string; progress?: number },
) {
  const { count } = await db.run.updateMany({
    where: held(run),
    data: { ...progress, leaseUntil: newLease() },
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

export async function failRun({ db }: Services, run: Run, error: string): Promise<void> {
  await db.run.updateMany({ where: held(run), data: { state: 'failed', error, finishedAt: new Date() } });
}

/** Writes a run's result in one transaction, if this attempt still holds the run. */
export function publishRun<Result>(
  services: Services,
  run: Run,
  publish: (tx: Transaction) => Promise<Result>,
): Promise<Result | null> {
  return transact(services, run, async (tx) => {
    const { count } = await tx.run.updateMany({
      where: held(run),
      data: { state: 'succeeded', progress: 1, finishedAt: new Date() },
    });
    return count === 1 ? publish(tx) : null;
  });
}

/** Wakes the run that had to wait for this one. */
export async function wakeSuccessor({ db, queue }: Services, { tableId, kind }: Run): Promise<void> {
  const next = tableId && (await db.run.findFirst({ where: { tableId, kind, state: 'queued' } }));
  if (next) queue.wake(next);
}
