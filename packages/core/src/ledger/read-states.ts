import { valueAt } from '@emend/table';
import type { Cache } from '../platform/services/cache';
import type { Transaction } from '../platform/services/database';
import type { TableHead } from '../platform/table/head';
import { undoneStretches } from '../platform/table/loads';
import { withoutLapsed } from './lapsed-findings';
import { readEntries } from './read-entries';
import { type CellState, type Entry, replayCell } from './replay';
import { readImportedColumn } from './snapshot/imported-column';

export interface StateWithEntries extends CellState {
  /** Unlike its history, with those that were made on other files. */
  readonly entries: readonly Entry[];
}

/** A few cells of a column at the table's version, where a snapshot of all of it would cost too much. */
export async function readStates(
  store: { db: Transaction; cache: Cache },
  table: TableHead,
  columnId: number,
  rows: readonly number[],
): Promise<(row: number) => StateWithEntries> {
  const imported = await readImportedColumn(store, table, columnId);
  const entries = await readEntries(store.db, {
    columnId,
    version: table.version,
    rows,
  });
  const undoneFiles = undoneStretches(table.loads, table.version);
  const states = new Map(
    rows.map((row) => {
      const own = entries.get(row) ?? [];
      return [row, { ...replayCell(valueAt(imported, row), withoutLapsed(own, undoneFiles)), entries: own }];
    }),
  );
  return (row) => states.get(row) as StateWithEntries;
}
