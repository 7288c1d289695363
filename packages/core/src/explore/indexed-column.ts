import { type IndexedColumn, indexColumn } from '@emend/table/explore';
import type { Services } from '../services/services';
import { readColumn } from '../snapshot/column-snapshot';
import { columnOf, type TableHead } from '../snapshot/head';

/** A column's present values. What was worked out for its import is kept through every edit. */
export async function readIndexedColumn(
  services: Services,
  table: TableHead,
  columnId: number,
): Promise<IndexedColumn> {
  const { current, imported } = await readColumn(services, table, columnOf(table, columnId).id);
  return indexColumn(current, imported);
}
