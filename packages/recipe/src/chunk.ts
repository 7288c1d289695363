import { ColumnBuilder, keepRows, type Table, valueAt } from '@emend/table';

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

export function joinChunks(header: readonly string[], chunks: readonly Chunk[]): Chunk {
  const filled = chunks.filter(({ rowCount }) => rowCount > 0);
  if (filled.length === 1) return filled[0];
  const columns = header.map((_, at) => {
    const builder = new ColumnBuilder();
    for (const { columns, rowCount } of filled)
      for (let row = 0; row < rowCount; row++) builder.add(valueAt(columns[at], row));
    return builder.build();
  });
  const inputRows = new Int32Array(filled.reduce((sum, { rowCount }) => sum + rowCount, 0));
  let rowCount = 0;
  for (const chunk of filled) {
    inputRows.set(chunk.inputRows, rowCount);
    rowCount += chunk.rowCount;
  }
  return { header, columns, rowCount, inputRows };
}
