import { keepRows, withWrites } from '@emend/table';
import type { WriteTableOptions } from '../write-options';
import { inChunks, read, written } from './files';

interface Changes extends Omit<WriteTableOptions, 'original'> {
  /** A column's name, a row of the original, and its new value. */
  repairs?: readonly (readonly [string, number, string])[];
  /** Those of the original to write, in this order. */
  rows?: readonly number[];
  hidden?: string;
  isFirstEdition?: boolean;
}

/** Reads a file, changes its table, and writes it with the file as its original. */
export async function rewritten(
  file: string | Uint8Array,
  { repairs = [], rows, hidden, isFirstEdition, ...options }: Changes,
) {
  const reading = await read(file, { isFirstEdition });
  const { header, columns, rowCount } = reading.table;
  const places = [...header.keys()].filter((place) => header[place] !== hidden);
  const table = {
    header: places.map((place) => header[place]),
    columns: places.map((place) => {
      const writes = repairs
        .filter(([name]) => name === header[place])
        .map(([, row, value]) => ({ row, value }));
      const column = withWrites(columns[place], writes);
      return rows ? keepRows(column, rows) : column;
    }),
    rowCount: rows?.length ?? rowCount,
  };
  const original = {
    name: 'original',
    open: () => inChunks(file),
    reading,
    rows,
    columns: places,
    mayKeepRest: hidden === undefined,
  };
  return written(table, { ...options, original });
}
