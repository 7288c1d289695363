import { type Column, decodeColumn, type Table } from '@emend/table';
import { datasetGone } from '../refusal';
import type { Cache } from '../services/cache';
import type { Transaction } from '../services/database';
import type { Services } from '../services/services';
import type { TableHead } from './head';

/** What a string costs besides its characters. */
const BYTES_PER_VALUE = 40;

export function readImportedColumn(
  { db, cache }: { db: Transaction; cache: Cache },
  columnId: number,
): Promise<Column> {
  return cache.load(`imported/${columnId}`, async () => {
    const parts = await db.columnPart.findMany({ where: { columnId }, orderBy: { index: 'asc' } });
    if (parts.length === 0) throw datasetGone();
    const encoded = Buffer.concat(parts.map(({ bytes }) => bytes));
    const value = decodeColumn(encoded);
    return { value, bytes: 2 * encoded.length + BYTES_PER_VALUE * value.values.length };
  });
}

export async function readImportedTable(
  services: Services,
  { columns, rowCount }: TableHead,
): Promise<Table> {
  return {
    header: columns.map(({ header }) => header),
    columns: await Promise.all(columns.map(({ id }) => readImportedColumn(services, id))),
    rowCount,
  };
}
