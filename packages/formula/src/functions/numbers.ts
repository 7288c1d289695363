import { FormulaError, fail } from '../errors';
import { asDivisor, compare } from '../operators';
import {
  asNumber,
  asText,
  asWhole,
  Decimal,
  isBlank,
  looksNumeric,
  MAX_DIGITS,
  shown,
  type Value,
} from '../values';
import { eager, type FormulaFunction, literalOf, unlessBlank } from './definition';
import { writerOf } from './formats';

/** By decimal mark. Thousands must be in their places, so that "1,5" is never read as 15. */
const GROUPED = new Map([
  ['.', /^([-+]?(?:\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}))(?:\.(\d+))?$/],
  [',', /^([-+]?(?:\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+))(?:,(\d+))?$/],
]);

function readGrouped(value: Value, mark: string): Value {
  const pattern = GROUPED.get(mark) ?? fail('The decimal mark is "." or ",".');
  const [, whole, fraction] =
    pattern.exec(asText(value).trim()) ??
    fail(`${shown(value)} is not a number with the decimal mark “${mark}”.`);
  return asNumber(whole.replace(/[^-\d]/g, '') + (fraction ? `.${fraction}` : ''));
}

const extreme = (sign: number) =>
  eager((...values) => {
    const [first = '', ...rest] = values.filter((value) => !isBlank(value));
    // Alone, it must still be a number or a date.
    if (first !== '') compare(first, first);
    return rest.reduce((best, value) => (sign * compare(value, best) > 0 ? value : best), first);
  });

export const NUMBERS: FormulaFunction[] = [
  {
    name: 'VALUE',
    takes: ['text', 'decimal mark?'],
    help: 'Reads a number. Given the decimal mark, it reads thousands too.',
    example: ['VALUE("1.234,50", ",")', '1234.5'],
    compile: unlessBlank((text, mark) =>
      mark === undefined || typeof text !== 'string' ? asNumber(text) : readGrouped(text, asText(mark)),
    ),
  },
  {
    name: 'ISNUMBER',
    takes: ['value'],
    help: 'Whether a value is a plain number.',
    example: ['ISNUMBER("12 kg")', 'FALSE'],
    compile: eager(looksNumeric),
  },
  {
    name: 'ROUND',
    takes: ['number', 'decimals?'],
    help: 'Rounds to some decimals, or to a whole number. A half goes away from zero.',
    example: ['ROUND(1.005, 2)', '1.01'],
    compile: unlessBlank((number, decimals = '0') =>
      asNumber(number).round(Math.min(asWhole(decimals, -MAX_DIGITS), MAX_DIGITS)),
    ),
  },
  {
    name: 'INT',
    takes: ['number'],
    help: 'Rounds down to a whole number.',
    example: ['INT(-2.5)', '-3'],
    compile: unlessBlank((value) => {
      const number = asNumber(value);
      return number.round(0, number.s < 0 ? Decimal.roundUp : Decimal.roundDown);
    }),
  },
  {
    name: 'ABS',
    takes: ['number'],
    help: 'A number without its sign.',
    example: ['ABS(-4.5)', '4.5'],
    compile: unlessBlank((number) => asNumber(number).abs()),
  },
  {
    name: 'MOD',
    takes: ['number', 'divisor'],
    help: "What is left after dividing. It has the divisor's sign.",
    example: ['MOD(-1, 12)', '11'],
    compile: unlessBlank((number, by) => {
      const divisor = asDivisor(by);
      return asNumber(number).mod(divisor).plus(divisor).mod(divisor);
    }),
  },
  {
    name: 'MIN',
    takes: ['value', '…'],
    help: 'The least number, or the earliest date. Blanks are passed over.',
    example: ['MIN(10, "", 9)', '9'],
    compile: extreme(-1),
  },
  {
    name: 'MAX',
    takes: ['value', '…'],
    help: 'The greatest number, or the latest date. Blanks are passed over.',
    example: ['MAX("2024-03-01", "2023-12-31")', '2024-03-01'],
    compile: extreme(1),
  },
  {
    name: 'TEXT',
    takes: ['value', 'format'],
    help: 'Writes a number as in "0.00", "#,##0" or "0%", or a date as in "DDD D MMMM YYYY".',
    example: ['TEXT(1234.5, "#,##0.00")', '1,234.50'],
    compile: (value, format) => {
      const write = writerOf(literalOf(format, 'the format'));
      if (write) return unlessBlank(write)(value);
      throw new FormulaError(
        'Write a format such as "#,##0.00" for a number, or "DD/MM/YYYY" for a date.',
        format,
      );
    },
  },
];
