import { SEPARATORS } from './choices';
import { median } from './find-header';
import { type CsvRecord, isEmpty } from './record-splitter';

type RecordsBy = (separator: string) => CsvRecord[];

/** With a decimal comma, or with commas between its thousands. */
const COMMA_NUMBER = /(?<![\w,.])(\d[\d.]*,\d+|\d{1,3}(,\d{2,3})+(\.\d+)?)(?![\d,])/g;
const BRACKETS = /\([^()]*\)|\[[^[\]]*\]/g;
/** A number with at most a sign, a currency or a unit. */
const AMOUNT = /^[^\d,]{0,5}\d[\d ',.\u00A0\u202F]*[^\d,]{0,5}$/;

/**
 * The separator that splits the most records, then the most evenly, then into the most columns, and any `rival`
 * that does just as well. Papaparse's own guess looks for ten even rows at the very top, so a title or a short
 * row defeats it.
 */
export function findSeparator(recordsBy: RecordsBy): { separator: string; rival?: string } {
  const fits = SEPARATORS.map(({ value }) => fitOf(value, recordsBy));
  const [comma, ...others] = fits;
  const lines = comma.records.filter(({ fields }) => fields.length > 1).map(({ text }) => text);
  const hasRival = others.some(({ split }) => split > 0.5);
  const isDecimal = hasRival
    ? isMostly(lines, hasCommaNumber) && lines.every(hasOnlyTextCommas)
    : isColumnOfAmounts(comma.records);
  const isInText = isMostly(lines, hasOnlyTextCommas);
  const doubt = (fit: Fit) => Number(fit === comma && isInText);
  const [best, next] = (isDecimal ? others : fits).toSorted(
    (a, b) => b.split - a.split || b.even - a.even || doubt(a) - doubt(b) || b.width - a.width,
  );
  return { separator: best.value, rival: next.split === 1 && next.even === 1 ? next.value : undefined };
}

type Fit = ReturnType<typeof fitOf>;

function fitOf(value: string, recordsBy: RecordsBy) {
  const records = recordsBy(value).filter((record) => !isEmpty(record));
  const widths = records.map(({ fields, badQuote }) => (badQuote ? 1 : fields.length));
  const width = median(widths);
  // A few cells with a semicolon in them do not make a one-column file a table.
  const split = width > 1 || widths[0] > 1 ? widths.filter((each) => each > 1) : [];
  const even = split.filter((each) => each === width);
  const share = (some: number[]) => some.length / Math.max(1, records.length);
  return { value, records, split: share(split), even: share(even), width: split.length > 0 ? width : 0 };
}

const isMostly = (lines: readonly string[], test: (line: string) => boolean): boolean =>
  lines.filter(test).length > lines.length / 2;

const hasCommaNumber = (line: string): boolean => line.search(COMMA_NUMBER) >= 0;

/** Each is in a number, in brackets or before a space. */
const hasOnlyTextCommas = (line: string): boolean =>
  !/,(?! )/.test(line.replace(BRACKETS, '').replace(COMMA_NUMBER, ''));

/** A name with no comma to part two columns, and then commas that are in numbers. */
function isColumnOfAmounts(records: readonly CsvRecord[]): boolean {
  const isAmount = (line: string) => AMOUNT.test(line) && hasCommaNumber(line) && hasOnlyTextCommas(line);
  const isSplit = ({ fields, text }: CsvRecord) =>
    fields.length > 1 && text.replace(BRACKETS, '').includes(',');
  const lines = records.filter(isSplit).map(({ text }) => text);
  return records.findIndex(isSplit) > 0 && isAmount(lines[0]) && isMostly(lines, isAmount);
}
