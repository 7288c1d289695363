import { rowAt, type Table, textsOf } from '@emend/table';
import Papa from 'papaparse';
import type { Quoting } from './choices';
import { LineBuffer } from './line-buffer';
import { QUOTE_OPTIONS } from './record-splitter';
import type { SetAsideRow } from './row-collector';

const CHUNK_LENGTH = 64 * 1024;
/** Printed forms to remember. Where there are more, they seldom repeat. */
const MAX_PRINTED = 30_000;
/** What a spreadsheet would run, unless it is only a signed number or a dash. */
export const FORMULA = /^(?![+-](?:[\d.,]*\d(?:e[+-]?\d+)?%?)?$)(?:[\t\r]|\s*[=+\-@])/i;
/** Left bare in a header or a lone column, these could be taken for padding or for another separator. */
const MISLEADING = /^\s*$|^sep=|[,;|\t]/i;
const BLANK = /^\s*$/;

export interface CsvStyle {
  /** In file order. They go back where they were. */
  setAside?: readonly SetAsideRow[];
  /** Adds a byte order mark, and an apostrophe before each formula. */
  forSpreadsheets?: boolean;
  separator?: string;
  quoting?: Quoting;
  lineEnd?: string;
  /** Of byte order. */
  hasMark?: boolean;
  hasHeader?: boolean;
  /** It goes back to a reader that knows the separator, and needs no quotes to tell it by. */
  isOwnDialect?: boolean;
}

/** For a quoting that cannot hold every cell: says why it cannot hold this one. */
export function unquotable(style: CsvStyle): ((cell: string) => string | undefined) | undefined {
  const { quoting, separator = ',' } = style;
  const instead = 'Choose double quotes.';
  if (quoting === 'none') {
    return (cell) =>
      cell.includes(separator) || /[\r\n]/.test(cell)
        ? `has a separator or a line break, which cannot be written without quotes. ${instead}`
        : undefined;
  }
  if (quoting !== 'backslash') return undefined;
  const joined = joiner(style);
  return (cell) =>
    cell.endsWith('\\') && joined([cell]) !== cell
      ? `ends in a backslash, which would hide its closing quote. ${instead}`
      : undefined;
}

/** Makes a line of fields, without its ending. */
export function joiner({
  separator = ',',
  quoting = 'double',
  forSpreadsheets = false,
  isOwnDialect,
}: CsvStyle) {
  const misleading = isOwnDialect ? BLANK : MISLEADING;
  const disarmed = (field: string) => (forSpreadsheets && FORMULA.test(field) ? `'${field}` : field);
  return (
    fields: readonly string[],
    mayMislead = fields.length === 1 || fields.every((field) => field === ''),
  ) =>
    quoting === 'none'
      ? fields.map(disarmed).join(separator)
      : Papa.unparse([fields], {
          ...QUOTE_OPTIONS[quoting],
          delimiter: separator,
          escapeFormulae: forSpreadsheets && FORMULA,
          quotes: mayMislead && ((field) => misleading.test(field)),
        });
}

/** Separated text, in chunks, that `readCsv` reads back as the same table. No cell may be `unquotable`. */
export function* writeCsv(table: Table, style: CsvStyle = {}): Iterable<string> {
  const {
    setAside = [],
    separator = ',',
    lineEnd = '\n',
    hasHeader = true,
    hasMark = style.forSpreadsheets,
  } = style;
  const joined = joiner(style);
  const line = (fields: readonly string[], mayMislead?: boolean) => joined(fields, mayMislead) + lineEnd;

  const printed = new Map<string, string>();
  const isUsual = (style.quoting ?? 'double') === 'double' && !style.forSpreadsheets;
  const print = (value: string) => {
    // The commonest reason for quotes, and such values seldom repeat.
    if (isUsual && value.includes(separator)) return `"${value.replaceAll('"', '""')}"`;
    const cell = printed.get(value) ?? joined([value], false);
    if (printed.size < MAX_PRINTED) printed.set(value, cell);
    return cell;
  };
  const columns = table.columns.map((column) => ({ codes: column.codes, texts: textsOf(column) }));
  const chunk = new LineBuffer(`${separator[0]}\r\n"\uFEFF${style.quoting === 'single' ? "'" : ''}`);
  const blankRowLength = (columns.length - 1) * separator.length + lineEnd.length;
  // Most cells need no quoting, and are much quicker to copy than to pass through the library.
  const addRow = (row: number) => {
    const start = chunk.length;
    for (let column = 0; column < columns.length; column++) {
      const { codes, texts } = columns[column];
      const value = texts.at(codes[row]);
      if (!chunk.addIfPlain(value)) chunk.add(print(value));
      chunk.add(column + 1 < columns.length ? separator : lineEnd);
    }
    // A lone cell, or a row of blanks, may need quotes that it would not need among others.
    if (columns.length > 1 && chunk.length - start > blankRowLength) return;
    chunk.length = start;
    chunk.add(line(rowAt(table, row)));
  };

  if (hasMark) chunk.add(Papa.BYTE_ORDER_MARK);
  if (hasHeader) chunk.add(line(table.header, true));
  let next = 0;
  for (let row = 0; row <= table.rowCount; row++) {
    while (setAside[next]?.beforeRow <= row) chunk.add(line(setAside[next++].fields, true));
    if (row < table.rowCount) addRow(row);
    if (chunk.length >= CHUNK_LENGTH) yield chunk.take();
  }
  if (chunk.length > 0) yield chunk.take();
}
