import { MONTHS } from '@emend/text/words';

export const ISO_DATE = 'YYYY-MM-DD';
/** A date and time whose fraction of a second and zone are optional, which no run of tokens can say. */
export const ISO_DATE_TIME = 'ISO 8601';

const LONG_MONTHS = MONTHS.map((month) => month.toLowerCase());
const SHORT_MONTHS = LONG_MONTHS.map((month) => month.slice(0, 3));

const [YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, FRACTION, AFTERNOON, ZONE] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

interface Token {
  readonly part: number;
  readonly pattern: string;
  readonly read?: (text: string) => number;
}

const monthAmong = (names: string[]) => (text: string) => names.indexOf(text.toLowerCase()) + 1;

function zoneMinutes(text: string): number {
  if (text === 'Z') return 0;
  return (text[0] === '-' ? -1 : 1) * (Number(text.slice(1, 3)) * 60 + Number(text.slice(-2)));
}

/** A token comes before any that begins it. */
const TOKENS: Record<string, Token> = {
  YYYY: { part: YEAR, pattern: '\\d{4}' },
  YY: { part: YEAR, pattern: '\\d\\d', read: (text) => Number(text) + (Number(text) < 69 ? 2000 : 1900) },
  MMMM: { part: MONTH, pattern: '[A-Za-z]{3,9}', read: monthAmong(LONG_MONTHS) },
  MMM: { part: MONTH, pattern: '[A-Za-z]{3}', read: monthAmong(SHORT_MONTHS) },
  MM: { part: MONTH, pattern: '\\d\\d' },
  M: { part: MONTH, pattern: '\\d\\d?' },
  DD: { part: DAY, pattern: '\\d\\d' },
  D: { part: DAY, pattern: '\\d\\d?' },
  HH: { part: HOUR, pattern: '[01]\\d|2[0-3]' },
  H: { part: HOUR, pattern: '[01]?\\d|2[0-3]' },
  hh: { part: HOUR, pattern: '0[1-9]|1[0-2]', read: (text) => Number(text) % 12 },
  h: { part: HOUR, pattern: '0?[1-9]|1[0-2]', read: (text) => Number(text) % 12 },
  mm: { part: MINUTE, pattern: '[0-5]\\d' },
  ss: { part: SECOND, pattern: '[0-5]\\d' },
  SSS: { part: FRACTION, pattern: '\\d{1,9}', read: (text) => Number(`.${text}`) },
  A: { part: AFTERNOON, pattern: '[AP]M|[ap]m|[ap]\\.m\\.', read: (text) => Number(/^p/i.test(text)) },
  Z: { part: ZONE, pattern: 'Z|[-+](?:[01]\\d|2[0-3]):?[0-5]\\d', read: zoneMinutes },
};

const PIECE = new RegExp(`${Object.keys(TOKENS).join('|')}|.`, 'gs');

/** The format's tokens, and each character between them. */
export const piecesOf = (format: string): string[] => format.match(PIECE) ?? [];

/** What is wrong with a date format, if anything. */
export function dateFormatFault(format: string): string | undefined {
  if (format === ISO_DATE_TIME) return undefined;
  const pieces = piecesOf(format);
  const tokens = pieces.filter((piece) => piece in TOKENS);
  const parts = new Set(tokens.map((token) => TOKENS[token].part));
  if (tokens.length === 0 || pieces.some((piece) => /^[A-SU-Za-z]$/.test(piece) && !(piece in TOKENS))) {
    return 'Write the date format with YYYY, MM, DD, HH, mm and ss, as in DD/MM/YYYY HH:mm.';
  }
  if (parts.size < tokens.length || (parts.has(MINUTE) && !parts.has(HOUR))) {
    return 'Give each part of the date once. MM is the month, and mm the minutes after an hour.';
  }
  if (tokens.some((token) => token[0] === 'h') !== parts.has(AFTERNOON)) {
    return 'Write HH for a 24-hour clock, or hh with A for am and pm.';
  }
  return undefined;
}

const patternOf = (format: string): string =>
  piecesOf(format)
    .map((piece) => (piece in TOKENS ? `(${TOKENS[piece].pattern})` : piece.replace(/\W/, '\\$&')))
    .join('');

const daysIn = (year: number, month: number): number => {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
};

/** Reads a value as a number that grows with time, or NaN if it is not a real date in this format. */
export function dateReader(format: string): (value: string) => number {
  const isIso = format === ISO_DATE_TIME;
  const toSeconds = 'YYYY-MM-DDTHH:mm:ss';
  const pattern = isIso
    ? `${patternOf(toSeconds)}(?:${patternOf('.SSS')})?${patternOf('Z')}?`
    : patternOf(format);
  const whole = new RegExp(`^${pattern}$`);
  const tokens = piecesOf(isIso ? `${toSeconds}.SSSZ` : format).flatMap((piece) => TOKENS[piece] ?? []);
  return (value) => {
    const match = whole.exec(value);
    if (!match) return Number.NaN;
    // A leap year, so that a format without a year allows 29 February.
    const parts = [2000, 1, 1, 0, 0, 0, 0, 0, 0];
    tokens.forEach(({ part, read = Number }, index) => {
      if (match[index + 1] !== undefined) parts[part] = read(match[index + 1]);
    });
    const [year, month, day, hour, minute, second, fraction, afternoon, zone] = parts;
    if (month < 1 || month > 12 || day < 1 || day > daysIn(year, month)) return Number.NaN;
    // Date.UTC takes the years 0 to 99 for the 1900s. The calendar repeats every 400 years.
    return (
      Date.UTC(year + 400, month - 1, day, hour + 12 * afternoon, minute - zone, second) + fraction * 1000
    );
  };
}
