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

export async function requestLearning(
  tx: Transaction,
  requesterId: string,
  tableId: string,
): Promise<QueuedRun[]> {
  return [
    await requestRun(tx, requesterId, tableId, 'sample'),
    await requestRun(tx, requesterId, tableId, 'clean'),
  ];
}
