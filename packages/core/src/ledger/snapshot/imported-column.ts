import { type Column, columnOf, decodePacked, type Table, textsOf } from '@emend/table';
import { datasetGone } from '../../platform/refusal';
import type { Cache } from '../../platform/services/cache';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';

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

const inOrder = { orderBy: { index: 'asc' } } as const;

/** Where a column's base is stored, with a key that is the same whenever that is. One that the table lacks has none. */
function placeOf({ load, layout, layouts }: Based, columnId: number) {
  const version = layout ? layout.columns.find(({ id }) => id === columnId)?.baseAt : null;
  if (typeof version === 'number') {
    const read = (db: Transaction) => db.basePart.findMany({ where: { columnId, version }, ...inOrder });
    return { key: `${layouts?.find((one) => one.version === version)?.id}`, read };
  }
  if (version === undefined || !load.columnIds.includes(columnId)) return { key: 'blank' };
  const where = { columnId, version: load.version };
  return { key: `${load.version}`, read: (db: Transaction) => db.columnPart.findMany({ where, ...inOrder }) };
}

/** The same for two versions of a table if the column's base is. */
export const baseKey = (table: Based, columnId: number): string =>
  `${columnId}/${placeOf(table, columnId).key}`;

/** A column's base by row id: what the file in force has, once the steps have run. A row that has left keeps its last value. */
export function readImportedColumn(
  { db, cache }: { db: Transaction; cache: Cache },
  table: Based,
  columnId: number,
): Promise<Column> {
  const { rowIdCount } = table;
  return cache.load(`imported/${baseKey(table, columnId)}/${rowIdCount}`, async () => {
    const parts = await placeOf(table, columnId).read?.(db);
    if (!parts) return { value: { values: [''], codes: new Uint32Array(rowIdCount) }, bytes: 4 * rowIdCount };
    if (parts.length === 0) throw datasetGone();
    const encoded = Buffer.concat(parts.map(({ bytes }) => bytes));
    const { texts, codes } = decodePacked(encoded);
    // Left packed, though a rule may yet unpack it.
    const value = padded(columnOf(texts, codes), rowIdCount);
    return { value, bytes: 2 * encoded.length + BYTES_PER_VALUE * texts.length };
  });
}

/** By row id, gaps and all. */
export async function readImportedTable(services: Services, table: TableHead): Promise<Table> {
  return {
    header: table.columns.map(({ header }) => header),
    columns: await Promise.all(table.columns.map(({ id }) => readImportedColumn(services, table, id))),
    rowCount: table.rowIdCount,
  };
}
