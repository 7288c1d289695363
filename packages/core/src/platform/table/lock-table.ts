import type { Table } from '../../generated/client';
import { datasetGone } from '../refusal';
import type { Transaction } from '../services/database';
import type { Services } from '../services/services';

export type LockedTable = Pick<Table, 'datasetId' | 'version' | 'loadedAt' | 'method' | 'seed'> & {
  /** It has had a step. */
  readonly isShaped: boolean;
};

/**
 * A transaction in line with all others on the table's ledger, runs and tasks. Callers in one process wait
 * their turn before taking a connection, or those behind one long write would use up the pool.
 */
export function withTableLock<Result>(
  { db, tableTurns }: Services,
  tableId: string,
  work: (tx: Transaction, table: LockedTable) => Promise<Result>,
): Promise<Result> {
  const transact = () =>
    db.$transaction(async (tx) => {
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
