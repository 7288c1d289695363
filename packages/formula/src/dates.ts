import { dateReader } from '@emend/rules';
import { fail } from './errors';
import { asText, shown, type Value } from './values';

const DAY_MS = 86_400_000;
/** `dateReader` counts from 400 years later, which is this many days. */
const FOUR_CENTURIES = 146_097;

/** Midnight, in UTC. Months and days past their end carry over. */
export function dateOf(year: number, month: number, day: number): Date {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date;
}

export const daysBetween = (start: Date, end: Date): number => (end.getTime() - start.getTime()) / DAY_MS;

export const padded = (number: number, width: number): string => String(number).padStart(width, '0');

export function isoDate(date: Date): string {
  const year = date.getUTCFullYear();
  if (!(year >= 1 && year <= 9999)) fail('The date is outside the years 1 to 9999.');
  return `${padded(year, 4)}-${padded(date.getUTCMonth() + 1, 2)}-${padded(date.getUTCDate(), 2)}`;
}

/** Reads the day of a text in a format that has no zone. */
export function dayReader(format: string): (text: string) => Date | undefined {
  const read = dateReader(format);
  return (text) => {
    const day = Math.floor(read(text) / DAY_MS) - FOUR_CENTURIES;
    return Number.isNaN(day) ? undefined : new Date(day * DAY_MS);
  };
}

/** The formats that can be read in only one way. */
const PLAIN_READERS = [
  'YYYY-MM-DD',
  'YYYY/M/D',
  ...['MMM', 'MMMM'].flatMap((month) => [
    `D ${month} YYYY`,
    `D-${month}-YYYY`,
    `${month} D, YYYY`,
    `${month} D YYYY`,
  ]),
].map(dayReader);

/** A time and zone after an ISO date. The day is taken as written. */
const TIME = /(?<=^\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d(?::?\d\d)?)?$/;

export function asDate(value: Value, expected = 'a date'): Date {
  const text = asText(value).trim();
  const day = text.length > 10 ? text.replace(TIME, '') : text;
  for (const read of PLAIN_READERS) {
    const date = read(day);
    if (date) return date;
  }
  return /^\d\d?[-/.]\d\d?[-/.]\d+$/.test(text)
    ? fail(`${shown(value)} does not say which part is the day. Read it with DATEVALUE and its format.`)
    : fail(`${shown(value)} is not ${expected}.`);
}
