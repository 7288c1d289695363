import type { Repair } from '../../generated/client';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';

/** The other rows whose cells a repair read: its twin, or the rows that agree with its own in the group's columns. */
export async function rowsReadBy(
  services: Services,
  table: TableHead,
  { row, twinRow, groupColumnIds }: Pick<Repair, 'row' | 'twinRow' | 'groupColumnIds'>,
): Promise<number[]> {
  if (twinRow !== null) return [twinRow];
  if (groupColumnIds.length === 0) return [];
  const keys = await Promise.all(
    groupColumnIds.map(async (id) => (await readColumn(services, table, id)).current.codes),
  );
  const rows = [];
  for (const other of (await readPresentRows(services, table)).ids) {
    if (other !== row && keys.every((codes) => codes[other] === codes[row])) rows.push(other);
  }
  return rows;
}
