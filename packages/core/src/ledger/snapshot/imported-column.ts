import { type Column, columnOf, decodeCells, decodePacked, textsOf, valueAt } from '@emend/table';
import { derivedBytes } from '@emend/table/explore';
import type { Cache } from '../../platform/services/cache';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { openColumnBytes, type PartsPlace, readColumnBytes } from './column-parts';

/** What a string costs besides its characters. */
const BYTES_PER_VALUE = 40;

/** With blanks for the rows that only later files or steps have brought. */
export function padded(column: Column, length: number): Column {
  if (column.codes.length >= length) return column;
  const texts = textsOf(column).copy();
  const blank = texts.indexOf('');
  const codes = new Uint32Array(length).fill(blank < 0 ? texts.add('') : blank);
  codes.set(column.codes);
  return columnOf(texts, codes);
}

type Based = Pick<TableHead, 'load' | 'rowIdCount'> & Partial<Pick<TableHead, 'layout' | 'layouts'>>;

/** Where a column's base is stored, with a key that is the same whenever that is. One that the table lacks has none. */
function placeOf({ load, layout, layouts }: Based, columnId: number): { key: string; place?: PartsPlace } {
  const version = layout ? layout.columns.find(({ id }) => id === columnId)?.baseAt : null;
  if (typeof version === 'number') {
    const key = `${layouts?.find((one) => one.version === version)?.id}`;
    return { key, place: { parts: 'BasePart', columnId, version } };
  }
  if (version === undefined || !load.columnIds.includes(columnId)) return { key: 'blank' };
  return { key: `${load.version}`, place: { parts: 'ColumnPart', columnId, version: load.version } };
}

/** The same for two versions of a table if the column's base is. */
export const baseKey = (table: Based, columnId: number): string =>
  `${columnId}/${placeOf(table, columnId).key}`;

const cacheKey = (table: Based, columnId: number) =>
  `imported/${baseKey(table, columnId)}/${table.rowIdCount}`;

/** A column's base by row id: what the file in force has, once the steps have run. A row that has left keeps its last value. */
export function readImportedColumn(
  { db, cache }: { db: Transaction; cache: Cache },
  table: Based,
  columnId: number,
): Promise<Column> {
  const { rowIdCount } = table;
  return cache.load<Column>(cacheKey(table, columnId), async () => {
    const { place } = placeOf(table, columnId);
    if (!place) return { value: { values: [''], codes: new Uint32Array(rowIdCount) }, bytes: 4 * rowIdCount };
    const encoded = await readColumnBytes({ db, cache }, place);
    const { texts, codes } = decodePacked(encoded);
    const value = padded(columnOf(texts, codes), rowIdCount);
    const padding = value.codes === codes ? 0 : value.codes.byteLength;
    const held = value.packed ? encoded.length : 3 * encoded.length + BYTES_PER_VALUE * texts.length;
    return { value, bytes: () => held + padding + derivedBytes(value), cost: 'costly' };
  });
}

/** The base, if this process has it. That counts as a use, for whoever holds it by other means. */
export const heldImportedColumn = (cache: Cache, table: Based, columnId: number): Column | undefined =>
  cache.get<Column>(cacheKey(table, columnId));

/** A function for the base of each of these rows. If the column has yet to be read, only they are. */
export async function readImportedCells(
  store: { db: Transaction; cache: Cache },
  table: Based,
  columnId: number,
  rows: readonly number[],
): Promise<(row: number) => string> {
  const { place } = placeOf(table, columnId);
  if (place && !heldImportedColumn(store.cache, table, columnId)) {
    // It takes several queries, and the same page is asked for again and again while the column is being read.
    const { values } = await store.cache.load(
      `cells/${baseKey(table, columnId)}/${rows.join()}`,
      async () => {
        const read = rows.length > 0 ? await decodeCells(await openColumnBytes(store.db, place), rows) : [];
        const characters = read?.reduce((sum, { length }) => sum + length, 0) ?? 0;
        return { value: { values: read }, bytes: 2 * characters + BYTES_PER_VALUE * rows.length };
      },
    );
    const byRow = values && new Map(rows.map((row, at) => [row, values[at]]));
    if (byRow) return (row) => byRow.get(row) as string;
  }
  const imported = await readImportedColumn(store, table, columnId);
  return (row) => valueAt(imported, row);
}
