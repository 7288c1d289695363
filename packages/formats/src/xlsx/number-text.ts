import {
  format,
  getFormatDateInfo,
  getFormatInfo,
  isValidFormat,
  TOKEN_DURATION,
  TOKEN_HASH,
  TOKEN_ZERO,
  tokenize,
} from 'numfmt';

export type Spell = (value: number) => string;

/** What Excel keeps. Anything further is noise from binary arithmetic. */
const DIGITS = 15;
const DAY_MS = 86_400_000;
const DAYS_FROM_1900_TO_1904 = 1462;
/** Under a format that shows only the time, fewer days than this are hours added up, and not a date. */
const DAYS_IN_A_YEAR = 366;
/** The day after 9999-12-31. */
const END_OF_DATES = 2_958_466;

/**
 * How numbers in this format are written as cells: as they were shown, but with no digit rounded away, and
 * with nothing that depends on the reader's country, such as the order of day and month.
 */
export function spellingOf(pattern: string, isFrom1904: boolean): Spell {
  if (!isValidFormat(pattern)) return plain;
  const { isDate, isPercent, type, minDecimals, maxDecimals, scale } = getFormatInfo(pattern);
  if (isDate) return momentSpelling(pattern, isFrom1904 ? DAYS_FROM_1900_TO_1904 : 0);
  if (isPercent) return (value) => `${padded(value * 100, minDecimals)}%`;
  if (type === 'scientific' || type === 'fraction' || scale !== 1) return plain;
  // A code, such as 00000 or 000-0000, has several places and neither decimals nor groups of thousands.
  const places = tokenize(pattern.split(';')[0]).filter(
    (token) => token.type === TOKEN_ZERO || token.type === TOKEN_HASH,
  );
  const isCode = type === 'number' && maxDecimals === 0 && places.length > 1;
  return (value) => {
    const isWhole = Number.isInteger(value) && value >= 0 && value < 10 ** DIGITS;
    const shown = isCode && isWhole ? format(pattern, value).trim() : '';
    // A format may show zero as a dash, or as nothing.
    return /\d/.test(shown) ? shown : padded(value, minDecimals);
  };
}

function plain(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  const short = Number(value.toPrecision(DIGITS));
  // JavaScript turns to exponents at 1e-7, which is well before a spreadsheet does.
  return Math.abs(short) < 1e-6 && Math.abs(short) >= 1e-15
    ? short.toLocaleString('en', { maximumSignificantDigits: DIGITS })
    : String(short);
}

function padded(value: number, decimals: number): string {
  const text = plain(value);
  if (decimals === 0 || text.includes('e')) return text;
  const [whole, fraction = ''] = text.split('.');
  return `${whole}.${fraction.padEnd(decimals, '0')}`;
}

/** A part that the format hides is still given where the value has one. */
function momentSpelling(pattern: string, daysToAdd: number): Spell {
  const shown = getFormatDateInfo(pattern);
  const showsDay = shown.year || shown.day || !(shown.hours || shown.seconds);
  const isDuration = tokenize(pattern).some(({ type }) => type === TOKEN_DURATION);
  return (serial) => {
    const milliseconds = Math.round(serial * DAY_MS);
    const fraction = milliseconds % 1000 === 0 ? '' : '.000';
    const clock = shown.seconds || milliseconds % 60_000 !== 0 ? `mm:ss${fraction}` : 'mm';
    if (isDuration || (!showsDay && Math.abs(serial) < DAYS_IN_A_YEAR))
      return (serial < 0 ? '-' : '') + format(`[hh]:${clock}`, Math.abs(serial));
    if (serial < 0 || serial + daysToAdd >= END_OF_DATES) return plain(serial);
    const hasTime = shown.hours || milliseconds % DAY_MS !== 0;
    return format(hasTime ? `yyyy-mm-dd"T"hh:mm:ss${fraction}` : 'yyyy-mm-dd', serial + daysToAdd);
  };
}
