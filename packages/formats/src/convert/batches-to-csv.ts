import { setImmediate } from 'node:timers/promises';
import { CsvLines } from '../csv-lines';
import type { CsvStyle } from '../csv-style';
import type { RowBatch } from '../row-batch';

/** The bytes that `csvBytes` gives for the same table. */
export async function* batchesToCsv(
  header: readonly string[],
  batches: readonly RowBatch[],
  style: CsvStyle,
): AsyncGenerator<Uint8Array> {
  const lines = new CsvLines(header, style);
  let rowsBefore = 0;
  for (const batch of batches) {
    for (let row = 0; row < batch.rowCount; row++) {
      lines.startRow(rowsBefore++);
      addRow(lines, batch, row * batch.width, header.length);
      if (!lines.isFull) continue;
      yield lines.take();
      await setImmediate();
    }
  }
  lines.startRow(rowsBefore);
  yield lines.take();
}

function addRow(lines: CsvLines, { view, starts }: RowBatch, first: number, width: number): void {
  for (let cell = first; cell < first + width; cell++) lines.addCell(view, starts[cell], starts[cell + 1]);
  lines.endRow();
}
