import type { Run } from '../../generated/client';
import { announce } from '../events/announce';
import type { Transaction } from '../services/database';

/** Somebody is waiting for these, and is told: a request, or a column's parent. */
const AWAITED = ['request', 'download', 'column'];

/** These start by themselves after each write, and would fail each time for one cause. */
const RECURRING = ['sample', 'clean', 'dedupe', 'route'];

export function announceFailures(tx: Transaction, runs: readonly Run[]): Promise<void> {
  const day = new Date().toISOString().slice(0, 10);
  const events = runs
    .filter(({ kind }) => !AWAITED.includes(kind))
    .map(({ id, kind, tableId, datasetId, requesterId, error, writeBackId }) => ({
      ...(writeBackId
        ? { kind: 'writeback.failed' as const, facts: { writeBackId } }
        : { kind: 'run.failed' as const, facts: { runId: id } }),
      tableId,
      datasetId: tableId ? null : datasetId,
      ownerId: requesterId,
      detail: error ?? undefined,
      onceKey: RECURRING.includes(kind) ? `${kind}/${tableId ?? datasetId}/${day}` : undefined,
    }));
  return announce(tx, ...events);
}
