import { type Column, columnOf, type Table, textsOf, valueAt, withWrites } from '@emend/table';
import { counted } from '@emend/text/words';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { matchByBestKey } from './choose-key';
import { compare } from './comparison';
import { weigh } from './evidence';
import { type Matching, matchRows } from './match-rows';
import type { ReloadRequest } from './reload-request';

/** Rows that have left keep their ids, and their room in every column. */
const MAX_ROW_IDS = 5_000_000;
const MAX_COLUMNS = 500;

const blank = (length: number): Column => ({ values: [''], codes: new Uint32Array(length) });

/** With the last values of the rows that only an undone file had, so that loading it again finds them. */
async function readKnown(services: Services, table: TableHead, columnId: number): Promise<Column> {
  const inForce = await readImportedColumn(services, table, columnId);
  const [first, end] = [table.load.rowIdCount, table.rowIdCount];
  if (first === end) return inForce;
  const load = table.loads.findLast(({ version }) => version <= table.version) ?? table.load;
  const newest = await readImportedColumn(services, { load, rowIdCount: end }, columnId);
  const rows = Array.from({ length: end - first }, (_, place) => first + place);
  return withWrites(
    inForce,
    rows.map((row) => ({ row, value: valueAt(newest, row) })),
  );
}

/** A column of the file by row id. The rows that it lacks keep what was last known of them. */
function byRowId(file: Column, known: Column | undefined, { rowIds, rowIdCount }: Matching): Column {
  const codes = new Uint32Array(rowIdCount);
  const isInFile = new Uint8Array(rowIdCount);
  for (const [row, id] of rowIds.entries()) [codes[id], isInFile[id]] = [file.codes[row], 1];
  const lacking = [];
  for (let row = 0; row < rowIdCount; row++) {
    if (!isInFile[row]) lacking.push({ row, value: known ? valueAt(known, row) : '' });
  }
  return withWrites(columnOf(textsOf(file), codes), lacking);
}

function checkShape(table: TableHead, file: Table, { mapping }: ReloadRequest): void {
  if (mapping.length !== file.columns.length) {
    throw new Refusal(
      'invalid',
      `The file has ${counted(file.columns.length, 'column')}, but the mapping is for ${mapping.length}.`,
    );
  }
  if (table.columns.length + mapping.filter((to) => to === 'new').length > MAX_COLUMNS) {
    throw new Refusal('tooLarge', `A table can have at most ${MAX_COLUMNS} columns.`);
  }
}

/** What loading a file into a table would do. It writes nothing. */
export async function planReload(services: Services, table: TableHead, file: Table, request: ReloadRequest) {
  checkShape(table, file, request);
  const { mapping, keyColumnIds } = request;
  const snapshots = await readColumns(services, table);
  const columns = await Promise.all(
    table.columns.map(async ({ id, header }, position) => ({
      id,
      header,
      snapshot: snapshots[position],
      known: await readKnown(services, table, id),
      corrected: snapshots[position].current,
      file: file.columns[mapping.indexOf(id)] ?? blank(file.rowCount),
    })),
  );
  const [{ present }] = snapshots;
  const ids = [...present.keys()].filter((id) => present[id]);
  const shared = columns.filter(({ id }) => mapping.includes(id)).map((column) => weigh(column, ids));
  const matching = keyColumnIds
    ? matchRows(shared, present, keyColumnIds)
    : matchByBestKey(shared, present, table.load.keyColumnIds);
  if (matching.rowIdCount > MAX_ROW_IDS) {
    throw new Refusal(
      'tooLarge',
      `A table can have had at most ${counted(MAX_ROW_IDS, 'row')} over all its files. Check the key, or import this file as a new table.`,
    );
  }
  return {
    matching,
    ...compare(columns, present, matching),
    /** For each column of the file, unless it is left out. */
    layOut: () =>
      mapping.map((to, place) =>
        to === 'none'
          ? null
          : byRowId(file.columns[place], columns.find(({ id }) => id === to)?.known, matching),
      ),
  };
}
