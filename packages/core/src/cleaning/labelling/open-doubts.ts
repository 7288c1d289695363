import type { Doubt } from '@emend/table';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import type { ColumnView } from '../findings/column-view';
import { liveLabels } from './read-labels';

/** A run's doubts about a column, less those whose label has gone or was saved again in sight of the doubt. */
export async function readOpenDoubts(
  { db }: Services,
  table: TableHead,
  columnId: number,
  { findings, snapshot }: ColumnView,
): Promise<Doubt[]> {
  const standing = findings.doubts.filter(({ row }) => snapshot.decided.get(row)?.verdict);
  if (standing.length === 0) return [];
  const settled = await db.changeset.findMany({
    where: { tableId: table.id, ...liveLabels(table.version), settledColumnIds: { has: columnId } },
  });
  return standing.filter(({ row }) => !settled.some(({ labelledRow }) => labelledRow === row));
}

/** Why the cell's label is doubted, if it is. */
export async function readDoubt(
  services: Services,
  table: TableHead,
  { columnId, row }: { columnId: number; row: number },
  view: ColumnView,
): Promise<string | null> {
  const doubts = await readOpenDoubts(services, table, columnId, view);
  return doubts.find((doubt) => doubt.row === row)?.reason ?? null;
}
