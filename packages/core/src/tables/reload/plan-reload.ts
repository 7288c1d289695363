import { type Column, type Table, valueAt, withWrites } from '@emend/table';
import { counted } from '@emend/text/words';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { LEFT_OUT } from '../../platform/table/loads';
import { matchByBestKey } from './choose-key';
import { compare } from './comparison';
import { type Evidence, weigh } from './evidence';
import { matchToAppend, matchToUpdate } from './match-part';
import { type Matching, matchRows } from './match-rows';
import type { ReloadRequest } from './reload-request';
import { blank, wholeOf } from './whole-file';

/** Rows that have left keep their ids, and their room in every column. */
const MAX_ROW_IDS = 5_000_000;
const MAX_COLUMNS = 500;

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

function matchFile(
  table: TableHead,
  columns: readonly Evidence[],
  present: Uint8Array,
  { mode, mapping, keyColumnIds }: ReloadRequest,
): Matching {
  const { keyColumnIds: lastKey, columnIds } = table.load;
  if (mode === 'replace')
    return keyColumnIds
      ? matchRows(columns, present, keyColumnIds)
      : matchByBestKey(columns, present, lastKey);
  const lacksColumns = columnIds.some((id) => id !== LEFT_OUT && !mapping.includes(id));
  const addsColumns = mapping.includes('new');
  const match = mode === 'append' ? matchToAppend : matchToUpdate;
  return match({ columns, present, keyColumnIds, lastKey, lacksColumns, addsColumns });
}

/** What loading a file into a table would do. It writes nothing. */
export async function planReload(services: Services, table: TableHead, file: Table, request: ReloadRequest) {
  checkShape(table, file, request);
  const { mapping } = request;
  const snapshots = await readColumns(services, table);
  const known = new Map<number, Column>();
  for (const { id } of table.columns) known.set(id, await readKnown(services, table, id));
  const rows = await readPresentRows(services, table);
  const ids = [...rows.ids];
  const shared = table.columns.flatMap(({ id, header }, position) => {
    const cells = file.columns[mapping.indexOf(id)];
    const [last, corrected] = [known.get(id) as Column, snapshots[position].current];
    return cells ? weigh({ id, header, known: last, corrected, file: cells }, ids) : [];
  });
  const matching = matchFile(table, shared, rows.mask, request);
  if (matching.rowIdCount > MAX_ROW_IDS) {
    throw new Refusal(
      'tooLarge',
      `A table can have had at most ${counted(MAX_ROW_IDS, 'row')} over all its files. Check the key, or import this file as a new table.`,
    );
  }
  const whole = wholeOf({ load: table.load, rows, known }, file, request, matching);
  const columns = table.columns.map(({ id }, position) => ({
    id,
    snapshot: snapshots[position],
    after: whole.columns.find(({ to }) => to === id)?.cells ?? blank(matching.rowIdCount),
  }));
  const { comparison, conflicts } = compare(columns, rows.mask, whole.rowIds, matching);
  return { matching, whole, conflicts, comparison: { ...comparison, mode: request.mode } };
}
