import { type Context, useCases } from '@emend/core';
import { writeCsv } from '@emend/formats';
import { tableFromRows } from '@emend/table';

/** No spreadsheet would run it or split it, so it can be pasted anywhere as it is. */
const HARMLESS = /^([\p{L}\p{N}][^\t\r\n]*)?$/u;

/** A block of the grid, exactly and as tab-separated text, with whatever looks like a formula disarmed. */
export async function copyCells(context: Context, input: Parameters<typeof useCases.readCells>[1]) {
  const cells = await useCases.readCells(context, input);
  const [first = [''], ...rest] = cells;
  if (rest.length === 0 && first.length === 1 && HARMLESS.test(first[0])) return { cells, text: first[0] };
  const chunks = writeCsv(tableFromRows(first, rest), { separator: '\t', forSpreadsheets: true });
  // Without the byte order mark and the last line break, which belong to a file.
  return { cells, text: [...chunks].join('').slice(1, -1) };
}
