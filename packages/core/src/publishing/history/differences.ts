import { type Column, keepRows, rowsWhere, sameCells, textsOf, valueAt } from '@emend/table';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { baseKey } from '../../ledger/snapshot/imported-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { previewChange } from '../../plain-words';
import type { Services } from '../../platform/services/services';
import type { ColumnHead, TableHead } from '../../platform/table/head';

/** The cells of one column that differ. `before` and `after` go by place in `rows`, not by row id. */
export interface ColumnDifferences {
  readonly column: ColumnHead;
  /** Ascending ids, of rows that both versions have. */
  readonly rows: Uint32Array;
  readonly before: Column;
  readonly after: Column;
}

export interface Differences {
  /** The newer version's columns, in order. One that the older lacks counts as blank there. */
  readonly columns: readonly ColumnDifferences[];
  readonly changedCount: number;
  /** Ascending ids of the rows that only `to` has, and that only `from` has. */
  readonly added: Uint32Array;
  readonly removed: Uint32Array;
}

const NO_CELLS: Column = { values: [], codes: new Uint32Array() };
const SAME = { rows: new Uint32Array(), before: NO_CELLS, after: NO_CELLS };
const BYTES_PER_VALUE = 60;

function compareColumn(services: Services, from: TableHead, to: TableHead, columnId: number) {
  return services.cache.load(`differences/${columnId}/${from.version}/${to.version}`, async () => {
    const old = await readColumn(services, from, columnId);
    const now = await readColumn(services, to, columnId);
    const isSame = sameCells(old.current, now.current);
    const rows = rowsWhere(
      Math.min(from.rowIdCount, to.rowIdCount),
      (row) => old.present[row] && now.present[row] && !isSame(row, row),
    );
    const [before, after] = [keepRows(old.current, rows), keepRows(now.current, rows)];
    const bytes = 3 * rows.byteLength + BYTES_PER_VALUE * (textsOf(before).length + textsOf(after).length);
    return { value: { rows, before, after }, bytes };
  });
}

/** Only a column whose base has changed, or that has had a decision in between, can differ. */
async function mayDiffer({ db }: Services, older: TableHead, newer: TableHead) {
  if (older.load.version !== newer.load.version) return () => true;
  const decided = await db.decision.groupBy({
    by: ['columnId'],
    where: { tableId: newer.id, version: { gt: older.version, lte: newer.version } },
  });
  return (id: number) =>
    baseKey(older, id) !== baseKey(newer, id) || decided.some(({ columnId }) => columnId === id);
}

/** How two versions of a table differ. Both heads come from `atVersion` on one table, and either may be the newer. */
export async function readDifferences(
  services: Services,
  from: TableHead,
  to: TableHead,
): Promise<Differences> {
  const [older, newer] = from.version <= to.version ? [from, to] : [to, from];
  const isTouched = await mayDiffer(services, older, newer);
  const columns: ColumnDifferences[] = [];
  // One at a time, as a past version of a column is built for this and then let go.
  for (const column of newer.columns) {
    services.inHand?.report('Comparing the columns', columns.length / newer.columns.length);
    columns.push({
      column,
      ...(isTouched(column.id) ? await compareColumn(services, from, to, column.id) : SAME),
    });
  }
  const [old, now] = [await readPresentRows(services, from), await readPresentRows(services, to)];
  return {
    columns,
    changedCount: columns.reduce((sum, { rows }) => sum + rows.length, 0),
    added: rowsWhere(to.rowIdCount, (row) => now.mask[row] && !old.mask[row]),
    removed: rowsWhere(from.rowIdCount, (row) => old.mask[row] && !now.mask[row]),
  };
}

/** The columns that only one of two versions has, and those whose names differ. */
export function compareColumns(from: TableHead, to: TableHead) {
  const twinIn = ({ columns }: TableHead, { id }: ColumnHead) => columns.find((column) => column.id === id);
  const onlyIn = (table: TableHead, other: TableHead) =>
    table.columns.flatMap((column) => (twinIn(other, column) ? [] : column.title));
  return {
    addedColumns: onlyIn(to, from),
    removedColumns: onlyIn(from, to),
    renamedColumns: from.columns.flatMap((column) => {
      const twin = twinIn(to, column);
      return twin && twin.header !== column.header ? { from: column.title, to: twin.title } : [];
    }),
  };
}

/** A page of the cells that differ, column by column. */
export function pageOfChanges(columns: readonly ColumnDifferences[], offset: number, limit: number) {
  const page = [];
  let skip = offset;
  for (const { column, rows, before, after } of columns) {
    for (let place = skip; place < rows.length && page.length < limit; place++) {
      const change = previewChange(valueAt(before, place), valueAt(after, place));
      page.push({ columnId: column.id, columnTitle: column.title, row: rows[place], ...change });
    }
    skip = Math.max(0, skip - rows.length);
  }
  return page;
}
