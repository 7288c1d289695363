import type { Table } from '@emend/table';
import { CellBytes } from '../cell-bytes';

/** A row group is encoded in one go, so this bounds both memory and the time that the thread is held. */
export const CELLS_PER_GROUP = 500_000;

/** Where each row group starts and ends. One ends early once its cells have `maxBytes` of text. */
export function* rowGroups({ columns, rowCount }: Table, maxBytes: number): Generator<[number, number]> {
  const cells = columns.map((column) => new CellBytes(column));
  const maxRows = Math.ceil(CELLS_PER_GROUP / columns.length);
  for (let [start, end] = [0, 0]; start < rowCount; start = end) {
    const last = Math.min(rowCount, start + maxRows);
    for (let size = 0; end < last && size < maxBytes; end++)
      for (const column of cells) size += column.find(column.codes[end]).end - column.start;
    yield [start, end];
  }
}
