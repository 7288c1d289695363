import Papa from 'papaparse';
import { formatOfName, SEPARATORS } from './choices';
import { findHeader, type LineShape, median } from './find-header';
import { type CsvRecord, type Dialect, isEmpty, RecordSplitter, trailingSeparators } from './record-splitter';
import type { CsvSettings } from './settings';

/** Where the table is in a file, and how it is written. */
export interface Layout extends Dialect {
  readonly headerLine: number;
  /** How many more separators than the header most rows end with. */
  readonly spareSeparators: number;
}

const RECORDS_JUDGED = 200;
/** Excel's way to state the separator, on a line of its own. */
const SEPARATOR_LINE = /^sep=([^"\r\n\uFEFF])\1*[\r\n]/i;

/** Works out from the start of a file whatever `given` leaves open. */
export function findLayout(sample: string, given: Partial<CsvSettings>, name = ''): Layout {
  const { linebreak } = Papa.parse(sample, { delimiter: ',', preview: 1, fastMode: false }).meta;
  // CR CR LF is a CRLF that was converted twice.
  const newline = linebreak === '\r' && !sample.includes('\r\r\n') ? '\r' : '\n';
  const { quoting } = given;
  const stated = SEPARATOR_LINE.exec(sample)?.[1];
  const firstLine = given.headerLine ?? (stated ? 2 : 1);
  const lines = sample.split(newline, firstLine + RECORDS_JUDGED).join(newline);
  const recordsBy = (separator: string) =>
    new RecordSplitter({ separator, newline, quoting }, firstLine).split(lines, true);

  const named = formatOfName(name) === 'tsv' && lines.includes('\t') ? '\t' : undefined;
  const separator = given.separator ?? stated ?? named ?? bestSeparator(recordsBy);
  const records = recordsBy(separator);
  const headerLine = given.headerLine ?? findHeader(records.map(shapeOf)) ?? firstLine;
  const [header, ...rows] = records.filter((record) => record.line >= headerLine && !isEmpty(record));
  const spare = rows.map((row) => {
    const extra = row.fields.length - header.fields.length;
    return extra > 0 && extra <= trailingSeparators(row, separator) ? extra : 0;
  });
  return { separator, newline, quoting, headerLine, spareSeparators: median(spare) };
}

/**
 * The separator that splits the most records, then the most evenly, then into the most columns.
 * Papaparse's own guess looks for ten even rows at the very top, so a title or a short row defeats it.
 */
function bestSeparator(recordsBy: (separator: string) => CsvRecord[]): string {
  const fits = SEPARATORS.map(({ value }) => {
    const records = recordsBy(value).filter((record) => !isEmpty(record));
    const widths = records.map(({ fields, badQuote }) => (badQuote ? 1 : fields.length));
    const width = median(widths);
    // A few cells with a semicolon in them do not make a one-column file a table.
    const split = width > 1 || widths[0] > 1 ? widths.filter((each) => each > 1) : [];
    const even = split.filter((each) => each === width);
    const share = (some: number[]) => some.length / Math.max(1, records.length);
    return { value, split: share(split), even: share(even), width: split.length > 0 ? width : 0 };
  });
  return fits.sort((a, b) => b.split - a.split || b.even - a.even || b.width - a.width)[0].value;
}

const shapeOf = (record: CsvRecord): LineShape => ({
  line: record.line,
  width: isEmpty(record) ? 0 : record.fields.length,
  filled: filledFields(record),
  start: record.fields[0],
  isComment: record.text.startsWith('#'),
});

/** A blank in quotes counts: it is how a column without a name is exported. */
const filledFields = ({ fields, text }: CsvRecord): number =>
  /(^|[^"])""([^"]|$)/.test(text) ? fields.length : fields.filter((field) => field !== '').length;
