import type { Run } from '../../generated/client';
import { announce, dailyKey } from '../events/announce';
import type { Transaction } from '../services/database';

/** Somebody is waiting for these, and is told: a request, or a column's parent. */
const AWAITED = ['request', 'download', 'column'];

/** These start by themselves after each write, and would fail each time for one cause. */
const RECURRING = ['sample', 'clean', 'dedupe', 'route'];

export async function announceFailures(tx: Transaction, runs: readonly Run[]): Promise<void> {
  if (runs.length === 0) return;
  // A schedule says itself that its load is held.
  const ticks = await tx.tick.findMany({ where: { runId: { in: runs.map(({ id }) => id) } } });
  const events = runs
    .filter(({ id, kind }) => !AWAITED.includes(kind) && !ticks.some(({ runId }) => runId === id))
    .map(({ id, kind, tableId, datasetId, requesterId, error, writeBackId }) => ({
      ...(writeBackId
        ? { kind: 'writeback.failed' as const, facts: { writeBackId } }
        : { kind: 'run.failed' as const, facts: { runId: id } }),
      tableId,
      datasetId: tableId ? null : datasetId,
      ownerId: requesterId,
      detail: error ?? undefined,
      onceKey: RECURRING.includes(kind) ? dailyKey(`${kind}/${tableId ?? datasetId}`) : undefined,
    }));
  return announce(tx, ...events);
}
