import { type Column, columnOf, keepRows, textsOf } from '@emend/table';
import { readLinks } from '../../cleaning/duplicates/links';
import { mergeRows } from '../../cleaning/duplicates/merge-rows';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { partsOf } from '../../platform/table/loads';
import { isReshaped } from '../../platform/table/reshaped';
import { setAsideSchema } from '../../tables/uploads/publish-import';

/** For each row id, its place among these rows, or -1. */
export function placesOf(rows: Uint32Array, { rowIdCount }: TableHead): Int32Array {
  const places = new Int32Array(rowIdCount).fill(-1);
  for (let place = 0; place < rows.length; place++) places[rows[place]] = place;
  return places;
}

/** A long dictionary is shared, with any values that these rows lack, since a copy would double the table's memory. */
export function takeRows(column: Column, rows: Uint32Array): Column {
  if (!column.packed) return keepRows(column, rows);
  const { codes } = column;
  let same = 0;
  while (same < rows.length && rows[same] === same) same++;
  if (same === codes.length) return column;
  const taken = new Uint32Array(rows.length);
  for (let place = 0; place < rows.length; place++) taken[place] = codes[rows[place]];
  return columnOf(textsOf(column), taken);
}

/** The groups that links make among these rows, each in the rows' order. */
async function readGroups(services: Services, table: TableHead, rows: Uint32Array): Promise<number[][]> {
  const places = placesOf(rows, table);
  const groups = (await readLinks(services, table)).groups(
    Uint8Array.from(places, (place) => Number(place >= 0)),
  );
  return groups.map((group) => group.sort((a, b) => places[a] - places[b]));
}

async function readSetAside({ db }: Services, table: TableHead) {
  // Rows that did not fit the header have no columns to leave out or to reshape.
  if (table.hiddenColumns.length > 0 || isReshaped(table)) return [];
  const parts = await db.import.findMany({
    where: {
      tableId: table.id,
      version: { in: partsOf(table.loads, table.load).map(({ version }) => version) },
    },
    orderBy: { version: 'asc' },
    select: { setAside: true, buildsOn: true, rowCount: true },
  });
  // The rows of a file that builds on another are not all in one place, so its own follow the last.
  return parts.flatMap(({ setAside, buildsOn, rowCount }) =>
    setAsideSchema.parse(setAside).map((line) => (buildsOn ? { ...line, beforeRow: rowCount } : line)),
  );
}

/**
 * These rows with every applied repair, or else all those of the file in force, in its order and with the rows
 * that it set aside. Merged, each group of linked rows is one row, in the place of its first.
 */
export async function readWholeRows(
  services: Services,
  table: TableHead,
  {
    only,
    isMerged = false,
    take = keepRows,
  }: { only?: Uint32Array; isMerged?: boolean; take?: typeof takeRows } = {},
) {
  const all = only ?? (await readPresentRows(services, table)).inFileOrder;
  const [snapshots, groups, lines] = await Promise.all([
    readColumns(services, table),
    isMerged ? readGroups(services, table, all) : [],
    only ? [] : readSetAside(services, table),
  ]);
  const dropped = new Set(groups.flatMap((rows) => rows.slice(1)));
  const rows = dropped.size > 0 ? all.filter((row) => !dropped.has(row)) : all;
  let [passed, kept] = [0, 0];
  const setAside = lines.map((line) => {
    for (; passed < line.beforeRow; passed++) if (!dropped.has(all[passed])) kept++;
    return { ...line, beforeRow: kept };
  });
  const columns = snapshots.map((snapshot) => take(mergeRows(snapshot, groups), rows));
  return {
    table: { header: table.columns.map(({ header }) => header), columns, rowCount: rows.length },
    setAside,
    rows,
  };
}
