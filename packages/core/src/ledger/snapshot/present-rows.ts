import { markedRows } from '@emend/table';
import { datasetGone, Refusal } from '../../platform/refusal';
import type { Cache } from '../../platform/services/cache';
import type { Transaction } from '../../platform/services/database';
import { checkRow, type TableHead } from '../../platform/table/head';

/** Rows that have left keep their ids, and their room in every column. */
export const MAX_ROW_IDS = 25_000_000;

/** In little-endian 32-bit words: the format version, then the ids. */
const FORMAT_VERSION = 1;

export function packRowIds(ids: Uint32Array): Uint8Array<ArrayBuffer> {
  const words = new Uint32Array(1 + ids.length).fill(FORMAT_VERSION, 0, 1);
  words.set(ids, 1);
  return new Uint8Array(words.buffer);
}

export function unpackRowIds(bytes: Uint8Array): Uint32Array {
  // A copy, as the bytes may not start on a word.
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  if (words[0] !== FORMAT_VERSION) {
    throw new Error(`These rows were stored in format ${words[0]}, by a newer release of Emend`);
  }
  return words.subarray(1);
}

/** Enough to read a table, also inside a transaction. */
export type Store = { db: Transaction; cache: Cache };

/** The id of each row of the file that was loaded at `version`. */
export async function readImportRows(
  db: Transaction,
  tableId: string,
  version: number,
): Promise<Uint32Array> {
  const stored = await db.import.findUnique({
    where: { tableId_version: { tableId, version } },
    select: { rowIds: true, rowCount: true },
  });
  if (!stored) throw datasetGone();
  if (stored.rowIds) return unpackRowIds(stored.rowIds);
  const ids = new Uint32Array(stored.rowCount);
  for (let row = 0; row < ids.length; row++) ids[row] = row;
  return ids;
}

async function readLaidOutRows(db: Transaction, id: string): Promise<Uint32Array> {
  const stored = await db.layout.findUnique({ where: { id }, select: { rowIds: true } });
  if (!stored?.rowIds) throw datasetGone();
  return unpackRowIds(stored.rowIds);
}

/** The rows that the table has: those of the file in force, once the steps have run. Shared, so never changed. */
export interface PresentRows {
  /** Ascending. */
  readonly ids: Uint32Array;
  readonly inFileOrder: Uint32Array;
  /** A byte for each row id. */
  readonly mask: Uint8Array;
}

function presentRows(inFileOrder: Uint32Array, rowIdCount: number): PresentRows {
  const mask = new Uint8Array(rowIdCount);
  let isAscending = true;
  for (let place = 0; place < inFileOrder.length; place++) {
    mask[inFileOrder[place]] = 1;
    if (place > 0 && inFileOrder[place] <= inFileOrder[place - 1]) isAscending = false;
  }
  return { ids: isAscending ? inFileOrder : markedRows(mask), inFileOrder, mask };
}

export function readPresentRows(
  { db, cache }: Store,
  { id, load, layout, layouts, rowIdCount }: TableHead,
): Promise<PresentRows> {
  const holder = layouts.find(({ version }) => version === layout?.rowsAt);
  const read = () => (holder ? readLaidOutRows(db, holder.id) : readImportRows(db, id, load.version));
  return cache.load(`present/${id}/${holder?.id ?? load.version}/${rowIdCount}`, async () => ({
    value: presentRows(await read(), rowIdCount),
    bytes: 9 * rowIdCount,
    cost: 'costly',
  }));
}

export const notPresent = (row: number) =>
  new Refusal('notFound', `Row ${row + 1} is not in the file that was last loaded.`);

/** For work on a row. One that has left can still be looked at. */
export async function checkPresent(store: Store, table: TableHead, row: number): Promise<void> {
  checkRow(table, row);
  if (!(await readPresentRows(store, table)).mask[row]) throw notPresent(row);
}
