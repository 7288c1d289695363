import { blankIn, type Value, valueRead } from '@emend/connectors';
import { type Reading, readAgain } from '@emend/formats';
import { valueAt } from '@emend/table';
import { counted, figure } from '@emend/text/words';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { asFiled, isAsFiled, type TableHead } from '../../platform/table/head';
import { uploadedBytes } from '../../tables/uploads/open-upload';
import { readUpload } from '../exports/original';
import { placesOf } from '../exports/whole-rows';
import type { ReadFrom } from './read-from';
import type { CellChange, Cells } from './record';

const MAX_CHANGES = 1_000_000;

/** Gives what the source held, by row id and place in the file. Only a blank needs the file again, which knows its nulls. */
async function openRead(services: Services, filed: TableHead) {
  const places = placesOf((await readPresentRows(services, filed)).inFileOrder, filed);
  const columns = await Promise.all(
    filed.load.columnIds.map((id) => readImportedColumn(services, filed, id)),
  );
  let reading: Reading | undefined;
  async function readBlank(row: number, place: number): Promise<Value> {
    if (!reading) {
      const { id, name, settings } = await readUpload(services, filed);
      reading = await readAgain(uploadedBytes(services, id), { name, settings });
    }
    return valueRead(reading, places[row], place);
  }
  return { columns, readBlank };
}

/** What steps did to the columns and rows, none of which an update passes on. */
async function describeSteps(services: Services, table: TableHead, filed: TableHead) {
  const [rows, read] = [await readPresentRows(services, table), await readPresentRows(services, filed)];
  const made = rows.ids.filter((row) => !read.mask[row]).length;
  const removed = read.ids.filter((row) => !rows.mask[row]).length;
  const lacked = table.columns.filter(({ id }) => !table.load.columnIds.includes(id));
  const dropped = filed.columns.filter(
    ({ id }) => table.load.columnIds.includes(id) && !table.columns.some((column) => column.id === id),
  );
  return [
    ...lacked.map(({ title }) => `“${title}”, as the source has no such column.`),
    ...dropped.map(({ title }) => `The removal of “${title}”. The source keeps it.`),
    made > 0 && `${counted(made, 'row')} that steps made. An update adds no rows.`,
    removed > 0 && `The removal of ${counted(removed, 'row')}. An update deletes none.`,
    table.hiddenColumns.length > 0 && 'The columns that are hidden from the sender.',
  ].filter((note) => note !== false);
}

/** A change for each repaired cell that the source has, as it was read, and a sentence on each thing that is left out. */
export async function planChanges(
  services: Services,
  table: TableHead,
  { shape, keyPlaces }: ReadFrom,
): Promise<Cells<CellChange> & { notes: string[] }> {
  const filed = asFiled(table);
  const { mask: isRead } = await readPresentRows(services, filed);
  const { ids } = await readPresentRows(services, table);
  const { columns: read, readBlank } = await openRead(services, filed);
  const notes = await describeSteps(services, table, filed);
  const changes: CellChange[] = [];
  for (const { id: columnId, title } of table.columns) {
    const place = table.load.columnIds.indexOf(columnId);
    if (place < 0) continue;
    const { current, imported, decided } = await readColumn(services, table, columnId);
    const isStepped = (row: number) =>
      isRead[row] === 1 && valueAt(imported, row) !== valueAt(read[place], row);
    const stepped = isAsFiled(table, columnId) ? 0 : ids.filter(isStepped).length;
    if (stepped > 0) notes.push(`${counted(stepped, 'cell')} of “${title}” that steps changed.`);
    const rows = decided
      .keys()
      .filter((row) => isRead[row] && !isStepped(row) && valueAt(current, row) !== valueAt(imported, row));
    if (keyPlaces.includes(place)) {
      if (rows.length > 0)
        notes.push(
          `${counted(rows.length, 'repair')} of “${title}”, as the key by which rows are found is never changed.`,
        );
      continue;
    }
    if (changes.length + rows.length > MAX_CHANGES)
      throw new Refusal(
        'tooLarge',
        `An update can change at most ${figure(MAX_CHANGES)} cells. Send a new table instead.`,
      );
    const into = shape.columns[place];
    for (const row of rows) {
      const key: Value[] = [];
      for (const at of keyPlaces) key.push(valueAt(read[at], row) || (await readBlank(row, at)));
      const was = valueAt(read[place], row) || (await readBlank(row, place));
      changes.push({
        row,
        columnId,
        key,
        column: into.name,
        was,
        now: valueAt(current, row) || blankIn(into),
      });
    }
  }
  changes.sort((a, b) => a.row - b.row);
  return { shape, key: keyPlaces.map((place) => shape.columns[place].name), changes, notes };
}
