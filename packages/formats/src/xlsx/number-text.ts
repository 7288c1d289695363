import {
  format,
  getFormatDateInfo,
  getFormatInfo,
  isValidFormat,
  TOKEN_BREAK,
  TOKEN_CHAR,
  TOKEN_CURRENCY,
  TOKEN_DURATION,
  TOKEN_ESCAPED,
  TOKEN_GENERAL,
  TOKEN_HASH,
  TOKEN_LOCALE,
  TOKEN_SPACE,
  TOKEN_STRING,
  TOKEN_ZERO,
  tokenize,
} from 'numfmt';
import { DAY_MS, DAY_ZERO_MS, DAYS_FROM_1900_TO_1904, FIRST_SHARED_DAY } from './moments';

export type Spell = (value: number) => string;

export interface Spelling {
  readonly isFrom1904: boolean;
  /** It rounded whole numbers to 15 digits, and left dates before 1900 as numbers. */
  readonly isFirstEdition?: boolean;
  /** Whether a number has the currency or the unit that its format shows. */
  readonly hasUnits?: boolean;
}

/** What Excel keeps. Anything further is noise from binary arithmetic. */
export const DIGITS = 15;
/** Under a format that shows only the time, fewer days than this are hours added up, and not a date. */
const DAYS_IN_A_YEAR = 366;
/** The first day of the year 1, and the day after 9999-12-31. */
const [START_OF_DATES, END_OF_DATES] = [-693_593, 2_958_466];
const TEXTS_REMEMBERED = 20_000;

/**
 * How numbers in this format are written as cells: as they were shown, but with no digit rounded away, and
 * with nothing that depends on the reader's country, such as the order of day and month.
 */
export function spellingOf(pattern: string, spelling: Spelling): Spell {
  const plain: Spell = (value) => plainText(value, spelling);
  if (!isValidFormat(pattern)) return plain;
  const { isDate, isPercent, type, minDecimals, maxDecimals, scale } = getFormatInfo(pattern);
  if (isDate) return remembering(momentSpelling(pattern, spelling));
  if (isPercent) return (value) => `${padded(plain(value * 100), minDecimals)}%`;
  const [before, after] = spelling.hasUnits ? unitIn(pattern) : ['', ''];
  const withUnit = (text: string) =>
    before || after ? text.replace(/^-?/, (sign) => sign + before) + after : text;
  if (type === 'scientific' || type === 'fraction' || scale !== 1) return (value) => withUnit(plain(value));
  // A code, such as 00000 or 000-0000, has several places and neither decimals nor groups of thousands.
  const places = tokenize(pattern.split(';')[0]).filter(
    (token) => token.type === TOKEN_ZERO || token.type === TOKEN_HASH,
  );
  const quantity: Spell = (value) => withUnit(padded(plain(value), minDecimals));
  if (type !== 'number' || maxDecimals > 0 || places.length < 2) return quantity;
  return remembering((value) => {
    const isWhole = Number.isInteger(value) && value >= 0 && value < 10 ** DIGITS;
    const shown = isWhole ? format(pattern, value).trim() : '';
    // A format may show zero as a dash, or as nothing.
    return /\d/.test(shown) ? shown : quantity(value);
  });
}

const LITERALS: string[] = [TOKEN_STRING, TOKEN_ESCAPED, TOKEN_CHAR, TOKEN_CURRENCY, TOKEN_SPACE];
const PLACES: string[] = [TOKEN_ZERO, TOKEN_HASH, TOKEN_GENERAL];

/** What a format shows before and after a positive number. The k of a number shown in thousands is no unit. */
export function unitIn(pattern: string): [string, string] {
  const { isDate, scale } = isValidFormat(pattern) ? getFormatInfo(pattern) : { isDate: false, scale: 0 };
  if (isDate || scale !== 1) return ['', ''];
  const all = tokenize(pattern);
  const end = all.findIndex(({ type }) => type === TOKEN_BREAK);
  const tokens = end < 0 ? all : all.slice(0, end);
  const isPlace = ({ type }: { type: string }) => PLACES.includes(type);
  if (!tokens.some(isPlace)) return ['', ''];
  const shown = (some: typeof tokens) => {
    const texts = some.map(({ type, value }) =>
      type === TOKEN_LOCALE ? String(value).split('-')[0] : LITERALS.includes(type) ? value : '',
    );
    return /[\p{L}\p{S}]/u.test(texts.join('').replaceAll('+', '')) ? texts.join('') : '';
  };
  return [
    shown(tokens.slice(0, tokens.findIndex(isPlace))).trimStart(),
    shown(tokens.slice(tokens.findLastIndex(isPlace) + 1)).trimEnd(),
  ];
}

function plainText(value: number, { isFirstEdition }: Spelling): string {
  if (isFirstEdition ? Number.isSafeInteger(value) : Number.isInteger(value)) return String(value);
  const short = Number(value.toPrecision(DIGITS));
  // JavaScript turns to exponents at 1e-7, which is well before a spreadsheet does.
  return Math.abs(short) < 1e-6 && Math.abs(short) >= 1e-15
    ? short.toLocaleString('en', { maximumSignificantDigits: DIGITS })
    : String(short);
}

function padded(text: string, decimals: number): string {
  if (decimals === 0 || text.includes('e')) return text;
  const [whole, fraction = ''] = text.split('.');
  return `${whole}.${fraction.padEnd(decimals, '0')}`;
}

/** A part that the format hides is still given where the value has one. */
function momentSpelling(pattern: string, spelling: Spelling): Spell {
  const shown = getFormatDateInfo(pattern);
  const showsDay = shown.year || shown.day || !(shown.hours || shown.seconds);
  const isDuration = tokenize(pattern).some(({ type }) => type === TOKEN_DURATION);
  const daysToAdd = spelling.isFrom1904 ? DAYS_FROM_1900_TO_1904 : 0;
  return (value) => {
    const milliseconds = Math.round(value * DAY_MS);
    const serial = milliseconds / DAY_MS;
    const day = serial + daysToAdd;
    const isDate = day < END_OF_DATES && (spelling.isFirstEdition ? serial >= 0 : day >= START_OF_DATES);
    const fraction = milliseconds % 1000 === 0 ? '' : '.000';
    const clock = shown.seconds || milliseconds % 60_000 !== 0 ? `mm:ss${fraction}` : 'mm';
    if (isDuration || (!showsDay && Math.abs(serial) < DAYS_IN_A_YEAR)) {
      if (!spelling.isFirstEdition && Math.abs(serial) >= END_OF_DATES) return plainText(value, spelling);
      return (serial < 0 ? '-' : '') + format(`[hh]:${clock}`, Math.abs(serial));
    }
    if (!isDate) return plainText(spelling.isFirstEdition ? serial : value, spelling);
    const hasTime = shown.hours || milliseconds % DAY_MS !== 0;
    const iso = hasTime ? `yyyy-mm-ddThh:mm:ss${fraction}` : 'yyyy-mm-dd';
    if (day >= 0 && day < FIRST_SHARED_DAY) return format(iso.replace('T', '"T"'), day);
    return new Date(DAY_ZERO_MS + daysToAdd * DAY_MS + milliseconds).toISOString().slice(0, iso.length);
  };
}

/** Formatting is slow, and a column's dates and codes repeat. */
function remembering(spell: Spell): Spell {
  const texts = new Map<number, string>();
  return (value) => {
    const known = texts.get(value);
    if (known !== undefined) return known;
    const text = spell(value);
    if (texts.size < TEXTS_REMEMBERED) texts.set(value, text);
    return text;
  };
}
