import { type IndexedColumn, indexColumn } from '@emend/table/explore';
import { visibilityChangedAt } from '../../access/withheld';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { type ColumnView, readColumnView } from '../findings/column-view';

export type ShownTable = TableHead & { readonly isPast?: boolean };

const BYTES_PER_ROW = 12;

/** Only a column's newest snapshot is cached as a rule. One of a past version is kept here while it is browsed. */
export function readShownColumn(
  services: Services,
  table: ShownTable,
  runId: string | null,
  columnId: number,
): Promise<ColumnView> {
  const read = () => readColumnView(services, table, runId, columnOf(table, columnId).id);
  if (!table.isPast) return read();
  const key = `past/${columnOf(table, columnId).id}/${table.version}/${runId}/${visibilityChangedAt(table)}`;
  return services.cache.load(key, async () => {
    const value = await read();
    return {
      value,
      bytes: BYTES_PER_ROW * table.rowIdCount + value.snapshot.decided.byteLength,
    };
  });
}

/** A column's values. What was worked out for its import is kept through every edit. */
export async function readIndexedColumn(
  services: Services,
  table: ShownTable,
  columnId: number,
): Promise<IndexedColumn> {
  const { current, imported } = (await readShownColumn(services, table, null, columnId)).snapshot;
  return indexColumn(current, imported);
}
