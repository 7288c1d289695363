import { type Column, columnOf, decodePacked, type Table, textsOf } from '@emend/table';
import { datasetGone } from '../../platform/refusal';
import type { Cache } from '../../platform/services/cache';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';

/** What a string costs besides its characters. */
const BYTES_PER_VALUE = 40;

/** With blanks for the rows that only later files have brought. */
function padded(column: Column, length: number): Column {
  if (column.codes.length === length) return column;
  const texts = textsOf(column).copy();
  const blank = texts.indexOf('');
  const codes = new Uint32Array(length).fill(blank < 0 ? texts.add('') : blank);
  codes.set(column.codes);
  return columnOf(texts, codes);
}

/** By row id, as the file in force has it. A row that has left keeps its last value. */
export function readImportedColumn(
  { db, cache }: { db: Transaction; cache: Cache },
  { load, rowIdCount }: Pick<TableHead, 'load' | 'rowIdCount'>,
  columnId: number,
): Promise<Column> {
  const { version } = load;
  return cache.load(`imported/${columnId}/${version}/${rowIdCount}`, async () => {
    if (!load.columnIds.includes(columnId)) {
      return { value: { values: [''], codes: new Uint32Array(rowIdCount) }, bytes: 4 * rowIdCount };
    }
    const parts = await db.columnPart.findMany({ where: { columnId, version }, orderBy: { index: 'asc' } });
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
