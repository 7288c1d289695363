import Papa from 'papaparse';
import { SEPARATORS } from './choices';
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
export function findLayout(sample: string, given: Partial<CsvSettings>): Layout {
  const { linebreak } = Papa.parse(sample, { delimiter: ',', preview: 1, fastMode: false }).meta;
  // CR CR LF is a CRLF that was converted twice.
  const newline = linebreak === '\r' && !sample.includes('\r\r\n') ? '\r' : '\n';
  const stated = SEPARATOR_LINE.exec(sample)?.[1];
  const firstLine = given.headerLine ?? (stated ? 2 : 1);
  const lines = sample.split(newline, firstLine + RECORDS_JUDGED).join(newline);
  const recordsBy = (separator: string) =>
    new RecordSplitter({ separator, newline }, firstLine).split(lines, true);

  const separator = given.separator ?? stated ?? bestSeparator(recordsBy);
  const records = recordsBy(separator);
  const headerLine = given.headerLine ?? findHeader(records)?.line ?? firstLine;
  const [header, ...rows] = records.filter((record) => record.line >= headerLine && !isEmpty(record));
  const spare = rows.map((row) => {
    const extra = row.fields.length - header.fields.length;
    return extra > 0 && extra <= trailingSeparators(row, separator) ? extra : 0;
  });
  return { separator, newline, headerLine, spareSeparators: median(spare) };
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

/** The first record that is not a title, or a remark that an empty line parts from the table. */
function findHeader(records: readonly CsvRecord[]): CsvRecord | undefined {
  const written = records.filter((record) => !isEmpty(record));
  const usualWidth = median(written.map(({ fields }) => fields.length));
  const usualFill = median(written.map(filledFields));
  const isThin = (record: CsvRecord) =>
    filledFields(record) < usualFill &&
    (record.fields.length < usualWidth || (filledFields(record) <= usualFill / 2 && !isIndexHeader(record)));
  const isTitle = (record: CsvRecord) =>
    record.fields.length === 1
      ? usualWidth > 1
      : isThin(record) && (record.text.startsWith('#') || (filledFields(record) === 1 && usualFill > 2));

  const firstFull = records.findIndex((record) => !isEmpty(record) && !isThin(record) && !isTitle(record));
  const lastGap = records.slice(0, Math.max(0, firstFull)).findLastIndex(isEmpty);
  return records.slice(lastGap + 1).find((record) => !isEmpty(record) && !isTitle(record));
}

/** The header over a row index and one column, as data frames are saved. */
const isIndexHeader = ({ fields }: CsvRecord): boolean => fields.length === 2 && fields[0] === '';

/** A blank in quotes counts: it is how a column without a name is exported. */
const filledFields = ({ fields, text }: CsvRecord): number =>
  /(^|[^"])""([^"]|$)/.test(text) ? fields.length : fields.filter((field) => field !== '').length;

/** The upper one, or 0 of nothing. */
const median = (numbers: readonly number[]): number =>
  numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;
