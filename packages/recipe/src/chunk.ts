import { type Column, ColumnBuilder, keepRows, type Table, valueAt, withWrites } from '@emend/table';
import { recoded } from './cells';

/** Some neighbouring rows of a table that is too large to hold. */
export interface Chunk extends Table {
  /** For each row, the row of the whole input that it came from, from 0, or −1 if a step added it. */
  readonly inputRows: Int32Array;
}

export const pickRows = ({ header, columns, inputRows }: Chunk, rows: readonly number[]): Chunk => ({
  header,
  columns: columns.map((cells) => keepRows(cells, rows)),
  rowCount: rows.length,
  inputRows: Int32Array.from(rows, (row) => inputRows[row]),
});

export function sliceRows(chunk: Chunk, start: number, end = chunk.rowCount): Chunk {
  const length = end - start;
  return length === chunk.rowCount
    ? chunk
    : pickRows(
        chunk,
        Array.from({ length }, (_, at) => start + at),
      );
}

/** Up to so many rows are quicker to write in front of a column than it is to code again. */
const FEW_ROWS = 100;

function joinColumns(parts: readonly Column[]): Column {
  const [first, second] = parts;
  if (parts.length === 2 && first.codes.length <= FEW_ROWS) {
    const codes = new Uint32Array(first.codes.length + second.codes.length);
    codes.set(second.codes, first.codes.length);
    const writes = Array.from(first.codes, (_, row) => ({ row, value: valueAt(first, row) }));
    return withWrites(recoded(second, codes), writes);
  }
  const builder = new ColumnBuilder();
  for (const part of parts) for (let row = 0; row < part.codes.length; row++) builder.add(valueAt(part, row));
  return builder.build();
}

export function joinChunks(header: readonly string[], chunks: readonly Chunk[]): Chunk {
  const filled = chunks.filter(({ rowCount }) => rowCount > 0);
  if (filled.length === 1) return filled[0];
  const columns = header.map((_, at) => joinColumns(filled.map((chunk) => chunk.columns[at])));
  const inputRows = new Int32Array(filled.reduce((sum, { rowCount }) => sum + rowCount, 0));
  let rowCount = 0;
  for (const chunk of filled) {
    inputRows.set(chunk.inputRows, rowCount);
    rowCount += chunk.rowCount;
  }
  return { header, columns, rowCount, inputRows };
}
