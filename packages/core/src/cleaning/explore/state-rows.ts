import { Mask, takeTurns } from '@emend/table/explore';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { CELL_STATUSES, type CellStatus, type ColumnView } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { runIdAt } from '../findings/run-at';
import { readShownColumn, type ShownTable } from './shown-column';

/** The run whose findings the grid shows. */
export const shownRunId = (services: Services, table: ShownTable): Promise<string | null> =>
  table.isPast ? runIdAt(services, table) : latestCleanRunId(services, table);

/** By a summary's list of rows, which stays the same object until its column is edited or has new findings. */
const masks = new WeakMap<object, Mask>();

function rowsWith(view: ColumnView, status: CellStatus): Mask {
  const rows = view.summary().rows[status];
  const mask = masks.get(rows) ?? Mask.of(view.snapshot.present.length, rows);
  masks.set(rows, mask);
  return mask;
}

/** The rows whose cell in this column, or else in any, has one of the statuses. */
export async function readStateMask(
  services: Services,
  table: TableHead,
  runId: string | null,
  { columnId, values }: { columnId?: number; values: readonly CellStatus[] },
): Promise<Mask> {
  const ids = columnId === undefined ? table.columns.map(({ id }) => id) : [columnId];
  const views = await Promise.all(ids.map((id) => readShownColumn(services, table, runId, id)));
  const giveWay = takeTurns();
  const parts = [];
  for (const view of views) {
    parts.push(...values.map((status) => rowsWith(view, status)));
    await giveWay();
  }
  return Mask.union(table.rowIdCount, parts);
}

/** How many of the mask's rows have each status. */
export async function countStates(services: Services, table: TableHead, mask: Mask, columnId?: number) {
  const runId = await shownRunId(services, table);
  const counts = [];
  for (const status of CELL_STATUSES) {
    const rows = await readStateMask(services, table, runId, { columnId, values: [status] });
    counts.push({ status, count: rows.and(mask).count() });
  }
  return counts;
}
