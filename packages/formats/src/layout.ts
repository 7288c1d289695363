import Papa from 'papaparse';
import { formatOfName } from './choices';
import { countFigures, findHeader, type LineShape, median } from './find-header';
import { findSeparator } from './find-separator';
import { type CsvRecord, type Dialect, isEmpty, RecordSplitter, trailingSeparators } from './record-splitter';
import type { ReadingSettings } from './settings';

/** Where the table is in a file, and how it is written. */
export interface Layout extends Dialect {
  /** Another separator that splits every line evenly. */
  readonly rival?: string;
  readonly lineEnd: string;
  /** 0 if there is no header. */
  readonly headerLine: number;
  /** The header's, or else the first row's. */
  readonly firstLine: number;
  readonly width: number;
  /** Whether the header has no field for the first column, as R saves a table. */
  readonly hasRowNames: boolean;
  /** Whether the header has as many numbers as a row. */
  readonly isHeaderLikeRow: boolean;
  /** How many more separators than the header most rows end with. */
  readonly spareSeparators: number;
}

interface Hints {
  readonly name?: string;
  readonly settings?: ReadingSettings;
  readonly isFirstEdition?: boolean;
}

const RECORDS_JUDGED = 200;
/** Excel's way to state the separator, on a line of its own. */
const SEPARATOR_LINE = /^sep=([^"\r\n\uFEFF])\1*[\r\n]/i;

/** Works out from the start of a file whatever the settings leave open. */
export function findLayout(
  sample: string,
  { settings: given = {}, name = '', isFirstEdition }: Hints,
): Layout {
  const { linebreak } = Papa.parse(sample, { delimiter: ',', preview: 1, fastMode: false }).meta;
  // CR CR LF is a CRLF that was converted twice.
  const newline = linebreak === '\r' && !sample.includes('\r\r\n') ? '\r' : '\n';
  const { quoting } = given;
  const stated = SEPARATOR_LINE.exec(sample)?.[1];
  const firstLine = given.headerLine || (stated ? 2 : 1);
  const lines = sample.split(newline, firstLine + RECORDS_JUDGED).join(newline);
  const recordsBy = (separator: string) =>
    new RecordSplitter({ separator, newline, quoting }, firstLine).split(lines, true);

  const named = formatOfName(name) === 'tsv' && lines.includes('\t') ? '\t' : undefined;
  const known = given.separator ?? stated ?? named;
  const { separator, rival } = known ? { separator: known, rival: undefined } : findSeparator(recordsBy);
  const records = recordsBy(separator);
  const headerLine = given.headerLine ?? headerIn(records) ?? firstLine;
  const rows = records.filter((record) => record.line >= headerLine && !isEmpty(record));
  const header = headerLine === 0 ? undefined : rows.shift();
  const width = header?.fields.length ?? median(rows.map(({ fields }) => fields.length));
  const spare = rows.map((row) => {
    const extra = row.fields.length - width;
    return extra > 0 && extra <= trailingSeparators(row, separator) ? extra : 0;
  });
  const spareSeparators = median(spare);
  const hasRowNames = !isFirstEdition && spareSeparators === 0 && startWithNames(rows, width, separator);
  const figures = countFigures(header?.fields ?? []);
  return {
    separator,
    rival,
    newline,
    quoting,
    lineEnd: newline === '\n' && linebreak !== '\n' ? '\r\n' : newline,
    headerLine,
    firstLine: headerLine || firstLine,
    width: width + Number(hasRowNames),
    hasRowNames,
    isHeaderLikeRow: figures > 0 && figures === median(rows.map(({ fields }) => countFigures(fields))),
    spareSeparators,
  };
}

function headerIn(records: readonly CsvRecord[]): number | undefined {
  const line = findHeader(records.map(shapeOf));
  const place = records.findIndex((record) => record.line === line);
  const [above, rows] = [records[place - 1], records.slice(place).filter((record) => !isEmpty(record))];
  // The name of a lone column, over numbered rows, looks like a title.
  const isNumbered = rows.every(({ fields }, row) => fields.length === 2 && fields[0] === String(row + 1));
  return above && !isEmpty(above) && rows.length > 1 && isNumbered ? above.line : line;
}

/** Whether nearly all rows have one field more than the header, and no two start alike. */
function startWithNames(rows: readonly CsvRecord[], headerWidth: number, separator: string): boolean {
  const longer = rows.filter(({ fields }) => fields.length === headerWidth + 1);
  const names = new Set(longer.map(({ fields }) => fields[0]));
  // Where nothing is quoted, a comma too many is more likely to be in a cell.
  const mayBeInCell = separator.startsWith(',') && !longer.every(({ text }) => text.startsWith('"'));
  return longer.length > Math.max(1, 0.9 * rows.length) && names.size === longer.length && !mayBeInCell;
}

const shapeOf = (record: CsvRecord): LineShape => ({
  line: record.line,
  width: isEmpty(record) ? 0 : record.fields.length,
  filled: filledFields(record),
  start: record.fields[0],
  figures: countFigures(record.fields),
  isComment: record.text.startsWith('#'),
});

/** A blank in quotes counts: it is how a column without a name is exported. */
const filledFields = ({ fields, text }: CsvRecord): number =>
  /(^|[^"])""([^"]|$)/.test(text) ? fields.length : fields.filter((field) => field !== '').length;
