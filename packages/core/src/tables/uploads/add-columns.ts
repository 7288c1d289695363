import type { Transaction } from '../../platform/services/database';

/** Puts columns after those that the table has, and gives their ids. */
export async function addColumns(
  tx: Transaction,
  tableId: string,
  headers: readonly string[],
): Promise<number[]> {
  const first = await tx.column.count({ where: { tableId } });
  const ids = [];
  for (const [place, header] of headers.entries()) {
    ids.push((await tx.column.create({ data: { tableId, position: first + place, header } })).id);
  }
  return ids;
}
