import { setTimeout } from 'node:timers/promises';
import { isSlowToRead, readFewCells } from '../../ledger/snapshot/few-cells';
import type { Services } from '../../platform/services/services';
import { readShownColumn, type ShownTable } from '../explore/shown-column';
import { type CellStatus, readShownFindings, statusOf } from '../findings/column-view';

interface PageColumn {
  valueAt(row: number): string;
  statusAt(row: number): CellStatus | null;
}

/** Long enough to catch up with a few edits. */
const PATIENCE_MS = 30;

/** From the ledger's entries for just these rows. */
export async function readPageAlone(
  services: Services,
  table: ShownTable,
  runId: string | null,
  columnIds: readonly number[],
  rows: Uint32Array,
): Promise<PageColumn[]> {
  const [columns, findings] = await Promise.all([
    readFewCells(services, table, columnIds, [...rows]),
    Promise.all(columnIds.map((id) => readShownFindings(services, table, runId, id))),
  ]);
  return columns.map(({ decided, valueAt }, place) => ({
    valueAt,
    statusAt: (row) => statusOf(decided, findings[place], row),
  }));
}

/** The table's columns, for these rows. A page does not wait while long columns are read, or catch up with a large write. */
export async function readPageColumns(
  services: Services,
  table: ShownTable,
  runId: string | null,
  rows: Uint32Array,
): Promise<PageColumn[]> {
  const ids = table.columns.map(({ id }) => id);
  const ready = new Map<number, PageColumn>();
  const all = Promise.all(
    ids.map(async (id) => ready.set(id, await readShownColumn(services, table, runId, id))),
  );
  await (isSlowToRead(table) ? Promise.race([all, setTimeout(PATIENCE_MS)]) : all);
  const late = ids.filter((id) => !ready.has(id));
  const alone = late.length > 0 ? await readPageAlone(services, table, runId, late, rows) : [];
  return ids.map((id) => ready.get(id) ?? alone[late.indexOf(id)]);
}
