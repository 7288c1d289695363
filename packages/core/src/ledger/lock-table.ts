import { Refusal } from '../refusal';
import type { Transaction } from '../services/database';

/** Puts this transaction in line with all others on the table's ledger, runs and tasks. */
export async function lockTable(tx: Transaction, tableId: string) {
  const [table] = await tx.$queryRaw<{ version: number; method: string; seed: number }[]>`
    SELECT version, method, seed FROM "Table" WHERE id = ${tableId}::uuid FOR NO KEY UPDATE`;
  if (!table) throw new Refusal('notFound', 'This dataset has been deleted.');
  return table;
}
