import type { TableHead } from '../../platform/table/head';
import { undoneStretches } from '../../platform/table/loads';
import { withoutLapsed } from '../lapsed-findings';
import { readEntriesByColumn } from '../read-entries';
import { replayCell } from '../replay';
import { DecidedCells } from './decided-cells';
import { readImportedCells } from './imported-column';
import type { Store } from './present-rows';

/** Shorter columns are read whole in about the time of a few cells. */
export const isSlowToRead = ({ rowIdCount }: TableHead): boolean => rowIdCount >= 50_000;

/** For each of the columns, its values in these rows, and those of them that have been decided. It waits for no whole column. */
export async function readFewCells(
  store: Store,
  table: TableHead,
  columnIds: readonly number[],
  rows: readonly number[],
): Promise<{ decided: DecidedCells; valueAt(row: number): string }[]> {
  const [entries, ...bases] = await Promise.all([
    readEntriesByColumn(store.db, { columnIds, rows, version: table.version }),
    ...columnIds.map((id) => readImportedCells(store, table, id, rows)),
  ]);
  const undoneFiles = undoneStretches(table.loads, table.version);
  return bases.map((baseAt, place) => {
    const decided = new DecidedCells();
    for (const [row, own] of entries.get(columnIds[place]) ?? [])
      decided.set(row, replayCell(baseAt(row), withoutLapsed(own, undoneFiles)), baseAt(row));
    return { decided, valueAt: (row) => decided.get(row)?.value ?? baseAt(row) };
  });
}
