import { rowAt, type Table, textsOf } from '@emend/table';
import Papa from 'papaparse';
import type { SetAsideRow } from './row-collector';

const CHUNK_LENGTH = 64 * 1024;
/** So few are printed once each. More would mostly be printed once anyway, and are not worth keeping. */
const FEW_VALUES = 30_000;
/** What a spreadsheet would run, unless it is only a signed number or a dash. */
const FORMULA = /^(?![+-](?:[\d.,]*\d(?:e[+-]?\d+)?%?)?$)(?:[\t\r]|\s*[=+\-@])/i;
/** Left bare in a header or a lone column, these could be taken for padding or for another separator. */
const MISLEADING = /^\s*$|^sep=|[,;|\t]/i;

/** Blank, or from a letter or digit to something other than a space, with nothing that needs quoting. */
const PLAIN = /^(\w[^",\t\r\n\ufeff]*(?<! ))?$/;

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

  // Most cells need no quoting, and are much quicker to join than to pass through the library.
  const print = (value: string) => (PLAIN.test(value) ? value : line([value], false).slice(0, -1));
  const columns = table.columns.map((column) => {
    const texts = textsOf(column);
    const printed = texts.length < FEW_VALUES ? texts.toArray().map(print) : undefined;
    return { codes: column.codes, texts, printed };
  });
  const rowLine = (row: number) => {
    let joined = '';
    for (let column = 0; column < columns.length; column++) {
      const { codes, texts, printed } = columns[column];
      const cell = printed ? printed[codes[row]] : print(texts.at(codes[row]));
      joined += column === 0 ? cell : separator + cell;
    }
    return columns.length > 1 && joined.length >= columns.length ? `${joined}\n` : line(rowAt(table, row));
  };

  let chunk = (forSpreadsheets ? Papa.BYTE_ORDER_MARK : '') + line(table.header, true);
  let next = 0;
  for (let row = 0; row <= table.rowCount; row++) {
    while (setAside[next]?.beforeRow <= row) chunk += line(setAside[next++].fields, true);
    if (row < table.rowCount) chunk += rowLine(row);
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk !== '') yield chunk;
}
