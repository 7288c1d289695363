import type { Table } from '../../generated/client';
import { datasetGone } from '../refusal';
import type { Transaction } from '../services/database';
import type { Services } from '../services/services';

export type LockedTable = Pick<Table, 'datasetId' | 'version' | 'loadedAt' | 'method' | 'seed'> & {
  /** It has had a step. */
  readonly isShaped: boolean;
};

/** Keeps out only the deletion of the dataset, which could otherwise deadlock with the transaction. */
export async function holdOffDeletion(tx: Transaction, tableId: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Table" WHERE id = ${tableId}::uuid FOR KEY SHARE`;
}

/**
 * A transaction in line with all others on the table's ledger, runs and tasks. Callers in one process wait
 * their turn before taking a connection, or those behind one long write would use up the pool. `first` runs in the same
 * transaction before the lock is taken, for slow writes that nobody can see until it commits.
 */
export function withTableLock<Result>(
  { db, tableTurns }: Services,
  tableId: string,
  work: (tx: Transaction, table: LockedTable) => Promise<Result>,
  first?: (tx: Transaction) => Promise<void>,
): Promise<Result> {
  const transact = () =>
    db.$transaction(async (tx) => {
      if (first) {
        await holdOffDeletion(tx, tableId);
        await first(tx);
      }
      const [table] = await tx.$queryRaw<LockedTable[]>`
        SELECT "datasetId"::text, version, "loadedAt", method, seed, EXISTS (SELECT FROM "Layout" WHERE "tableId" = t.id) AS "isShaped"
        FROM "Table" t WHERE id = ${tableId}::uuid FOR NO KEY UPDATE`;
      if (!table) throw datasetGone();
      return work(tx, table);
    });
  const turn = tableTurns.get(tableId)?.then(transact, transact) ?? transact();
  tableTurns.set(tableId, turn);
  return turn.finally(() => {
    if (tableTurns.get(tableId) === turn) tableTurns.delete(tableId);
  });
}
