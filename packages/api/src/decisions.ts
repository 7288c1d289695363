import type { useCases } from '@emend/core';
import { column, inTable, person, row, time, version, withColumn, withCreatedAt } from './fields';
import { cutPage, paging } from './paging';

// Reports and verdicts are both listed a cell at a time, in the order of the ledger.

export const WHOSE =
  'Oldest first, without those that were undone. Managers and admins get everyone’s, and others their own.';

export const decided = { version, row, column, author: person, createdAt: time };

export const decisionPaging = { ...inTable, ...paging(version, column, row) };

export async function decisionPage<
  Item extends { version: number; columnId: number; row: number; at: string },
>(
  { tableId, cursor, limit }: { tableId: string; cursor?: [number, number, number]; limit: number },
  list: (page: Parameters<typeof useCases.listVerdicts>[1]) => Promise<{ items: Item[]; hasMore: boolean }>,
) {
  const after = cursor && { version: cursor[0], columnId: cursor[1], row: cursor[2] };
  const found = await list({ tableId, after, limit });
  const items = found.items.map((item) => withCreatedAt(withColumn(item)));
  return cutPage({ ...found, items }, { limit }, ({ version, column, row }) => [version, column, row]);
}
