import type { Transaction } from '../platform/services/database';

/** Gives the rows that someone holds for labelling back to the other curators, in one dataset or in all. */
export const releaseRows = (tx: Transaction, assigneeId: string, datasetId?: string) =>
  tx.task.updateMany({
    where: { kind: 'label', state: 'claimed', assigneeId, table: { datasetId } },
    data: { state: 'queued', assigneeId: null, claimedUntil: null },
  });
