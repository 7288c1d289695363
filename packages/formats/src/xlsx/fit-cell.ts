import { isDateFormat, isTextFormat } from 'numfmt';
import { DIGITS } from './number-text';
import type { Value } from './sheet';
import type { SheetColumn } from './sheet-table';
import { asMoment, asNumber, asText, asTruth, type Typed } from './typed-cell';

const PATTERNS_TRIED = 20;

/** Without the zeros that a format adds to a value, or takes from it. */
const bare = (text: string): string =>
  text
    .replace(/(\.\d*[1-9])0+(?!\d)|\.0+(?!\d)/, '$1')
    .replace(/^(\d{4}-\d\d-\d\d) /, '$1T')
    .replace(/^(\d:)/, '0$1')
    .replace(/(\d:\d\d):00$/, '$1')
    .replace(/T00:00$/, '');

/** The digits of a code such as 012-34, or of a quantity such as £3.50. */
function numberWithin(text: string): number[] {
  const digits = text.replace(/\D/g, '');
  if (digits === '' || digits.replace(/^0+/, '').length > DIGITS) return [];
  return [Number(digits), Number(`${text.startsWith('-') ? '-' : ''}${/\d+(\.\d+)?/.exec(text)?.[0]}`)];
}

/**
 * How to hold a repaired text in a column of a workbook, given the cell's former value and format. It is a
 * number only in a format that is read back as that text: the cell's own if it can be, or else the column's.
 */
export function fitting(column: SheetColumn, isFrom1904: boolean) {
  const usual = [...column.patterns]
    .sort(([, a], [, b]) => b - a)
    .slice(0, PATTERNS_TRIED)
    .map(([pattern]) => pattern);
  const isOfNumbers = column.numbers > 0 && column.numbers >= column.texts;
  const isOfTruths = column.truths > 0 && column.truths >= column.texts;

  return (text: string, before: Value | undefined, own: string): Typed => {
    const truth = (isOfTruths || typeof before === 'boolean') && asTruth(text);
    if (truth) return truth;
    const wasNumber = typeof before === 'number' || typeof before === 'bigint';
    const awaitsNumber =
      before === undefined && column.texts === 0 && own !== 'General' && !isTextFormat(own);
    if (text === '' || !(isOfNumbers || wasNumber || awaitsNumber)) return asText(text);
    const moment = asMoment(text, isFrom1904);
    const plain = moment ?? asNumber(text);
    const values = typeof plain?.value === 'number' ? [plain.value] : numberWithin(text);
    // A cell that held text or nothing has no say by having no format.
    for (const pattern of wasNumber || own !== 'General' ? [own, ...usual] : usual) {
      const value = values.find((value) => bare(column.textOf(value, pattern)) === bare(text));
      if (value !== undefined && !isTextFormat(pattern) && isDateFormat(pattern) === Boolean(moment))
        return { value, pattern };
    }
    return plain ?? asText(text);
  };
}
