import type { RunKind } from '../../generated/client';
import type { Transaction } from '../services/database';
import type { QueuedRun } from '../services/queue';

/**
 * The table must be locked. A run that is still queued serves this request too: claiming it takes the
 * same lock, so it cannot start without seeing what this transaction wrote.
 */
export async function requestRun(
  tx: Transaction,
  requesterId: string,
  tableId: string,
  kind: 'sample' | 'clean' | 'dedupe',
): Promise<QueuedRun> {
  const queued = await tx.run.findFirst({ where: { tableId, kind, state: 'queued' } });
  return queued ?? tx.run.create({ data: { tableId, kind, requesterId } });
}

/** Gives only the runs that are new. The workers know of those that are waiting, and each message costs them a lock. */
export async function requestLearning(
  tx: Transaction,
  requesterId: string,
  tableId: string,
  kinds: RunKind[] = ['sample', 'clean'],
): Promise<QueuedRun[]> {
  const queued = await tx.run.findMany({
    where: { tableId, kind: { in: kinds }, state: 'queued' },
    select: { kind: true },
  });
  const data = kinds.flatMap((kind) =>
    queued.some((run) => run.kind === kind) ? [] : { tableId, kind, requesterId },
  );
  return data.length === 0 ? [] : tx.run.createManyAndReturn({ data });
}

/** For when what they were shown no longer holds. It costs them no attempt. */
export async function restartPrograms(tx: Transaction, tableId: string): Promise<void> {
  await tx.run.updateMany({
    where: { tableId, kind: 'agent', state: 'running' },
    data: { state: 'queued', attemptsLeft: { increment: 1 } },
  });
}
