import Papa from 'papaparse';
import type { Quoting } from './choices';
import { QUOTE_OPTIONS } from './record-splitter';
import type { SetAsideRow } from './row-collector';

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
