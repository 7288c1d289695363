import { setImmediate } from 'node:timers/promises';
import type { Table } from '@emend/table';
import { CellBytes } from './cell-bytes';
import { CsvLines } from './csv-lines';
import type { CsvStyle } from './csv-style';

/** Separated text, in chunks, that `readCsv` reads back as the same table. No cell may be `unquotable`. */
export function* writeCsv(table: Table, style: CsvStyle = {}): Iterable<string> {
  for (const chunk of csvChunks(table, style)) yield chunk.toString();
}

/** The same in UTF-8, with no string made. Other work gets a turn after each chunk. */
export async function* csvBytes(table: Table, style: CsvStyle = {}): AsyncGenerator<Uint8Array> {
  for (const chunk of csvChunks(table, style)) {
    yield chunk;
    await setImmediate();
  }
}

function* csvChunks(table: Table, style: CsvStyle): Generator<Buffer> {
  const lines = new CsvLines(table.header, style);
  const columns = table.columns.map((column) => new CellBytes(column));
  function addRows(from: number): number {
    let row = from;
    for (; row < table.rowCount && !lines.isFull; row++) {
      lines.startRow(row);
      for (let column = 0; column < columns.length; column++) {
        const { view, start, end } = columns[column].find(columns[column].codes[row]);
        lines.addCell(view, start, end);
      }
      lines.endRow();
    }
    return row;
  }
  for (let row = addRows(0); row < table.rowCount; row = addRows(row)) yield lines.take();
  lines.startRow(table.rowCount);
  const last = lines.take();
  if (last.length > 0) yield last;
}
