import { rowAt, type Table, textsOf } from '@emend/table';
import Papa from 'papaparse';
import { LineBuffer } from './line-buffer';
import type { SetAsideRow } from './row-collector';

const CHUNK_LENGTH = 64 * 1024;
/** Printed forms to remember. Where there are more, they seldom repeat. */
const MAX_PRINTED = 30_000;
/** What a spreadsheet would run, unless it is only a signed number or a dash. */
const FORMULA = /^(?![+-](?:[\d.,]*\d(?:e[+-]?\d+)?%?)?$)(?:[\t\r]|\s*[=+\-@])/i;
/** Left bare in a header or a lone column, these could be taken for padding or for another separator. */
const MISLEADING = /^\s*$|^sep=|[,;|\t]/i;

export interface WriteOptions {
  /** In file order. They go back where they were. */
  setAside?: readonly SetAsideRow[];
  /** Adds a byte order mark, and an apostrophe before each formula. */
  forSpreadsheets?: boolean;
}

/** Separated text, in chunks, that `readCsv` reads back as the same table. */
export function* writeCsv(
  table: Table,
  { setAside = [], forSpreadsheets = false, separator = ',' }: WriteOptions & { separator?: ',' | '\t' } = {},
): Iterable<string> {
  const escapeFormulae = forSpreadsheets && FORMULA;
  const line = (
    fields: readonly string[],
    isMisleading = fields.length === 1 || fields.every((field) => field === ''),
  ) =>
    `${Papa.unparse([fields], { delimiter: separator, escapeFormulae, quotes: isMisleading && ((field) => MISLEADING.test(field)) })}\n`;

  const printed = new Map<string, string>();
  const print = (value: string) => {
    const cell = printed.get(value) ?? line([value], false).slice(0, -1);
    if (printed.size < MAX_PRINTED) printed.set(value, cell);
    return cell;
  };
  const columns = table.columns.map((column) => ({ codes: column.codes, texts: textsOf(column) }));
  const chunk = new LineBuffer();
  // Most cells need no quoting, and are much quicker to copy than to pass through the library.
  const addRow = (row: number) => {
    const start = chunk.length;
    for (let column = 0; column < columns.length; column++) {
      const { codes, texts } = columns[column];
      const value = texts.at(codes[row]);
      if (!chunk.addIfPlain(value)) chunk.add(print(value));
      chunk.add(column + 1 < columns.length ? separator : '\n');
    }
    // A lone cell, or a row of blanks, may need quotes that it would not need among others.
    if (columns.length > 1 && chunk.length - start > columns.length) return;
    chunk.length = start;
    chunk.add(line(rowAt(table, row)));
  };

  chunk.add((forSpreadsheets ? Papa.BYTE_ORDER_MARK : '') + line(table.header, true));
  let next = 0;
  for (let row = 0; row <= table.rowCount; row++) {
    while (setAside[next]?.beforeRow <= row) chunk.add(line(setAside[next++].fields, true));
    if (row < table.rowCount) addRow(row);
    if (chunk.length >= CHUNK_LENGTH) yield chunk.take();
  }
  if (chunk.length > 0) yield chunk.take();
}
