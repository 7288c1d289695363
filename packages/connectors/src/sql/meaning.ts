import type { Family, Shape, SourceColumn } from '../schema';
import type { Value } from '../types';

const NUMBER = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,6}))?$/i;
const TIME = /^(-?\d{1,3}):(\d\d)(?::(\d\d)(?:\.(\d+))?)?$/;
const MOMENT = /^(\d{4,7}-\d\d-\d\d)(?:[T ](\d[\d:.]+) ?(Z|[+-]\d\d(?::?\d\d)?)?)?( BC)?$/;
const ENDLESS = /^-?infinity$/i;
const TRUTHS: Record<string, string> = {
  true: 'true',
  t: 'true',
  1: 'true',
  false: 'false',
  f: 'false',
  0: 'false',
};

/** Its digits without the zeros at either end, and their power of ten. */
function number(text: string): string | undefined {
  if (ENDLESS.test(text) || text === 'NaN') return text.toLowerCase();
  const [, sign, whole, fraction, power = 0] = NUMBER.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const all = (whole + fraction).replace(/^0+/, '');
  const digits = withoutEndZeros(all);
  if (digits === '') return '0e0';
  return `${sign === '-' ? '-' : ''}${digits}e${Number(power) - fraction.length + all.length - digits.length}`;
}

const withoutEndZeros = (digits: string) => digits.replace(/(?<!0)0+$/, '');

function time(text: string): string | undefined {
  const [, hours, minutes, seconds = '00', fraction = ''] = TIME.exec(text) ?? [];
  return hours && `${hours.padStart(2, '0')}:${minutes}:${seconds}.${withoutEndZeros(fraction)}`;
}

/** Only ISO 8601: a server would read `01/02/2025` by its own settings, and `today` by its clock. */
function moment(text: string, hasZone: boolean): string | undefined {
  if (ENDLESS.test(text)) return text.toLowerCase();
  const [, day, given = '00:00', zone, era = ''] = MOMENT.exec(text) ?? [];
  const clock = time(given);
  if (!day || !clock || (zone && !hasZone)) return undefined;
  if (!zone || !/[1-9]/.test(zone)) return `${day} ${clock}${era}`;
  const [whole, fraction] = clock.split('.');
  const utc = new Date(`${day}T${whole}${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}`);
  // A date would make the 30th of February a day in March.
  if (era || Number.isNaN(utc.getTime()) || !new Date(day).toISOString().startsWith(day)) return undefined;
  return `${utc.toISOString().slice(0, 19).replace('T', ' ')}.${fraction}`;
}

/** With its keys in order. Numbers pass through as marked strings, which keeps every digit. */
function json(text: string): string | undefined {
  const sorted = (_: string, value: unknown) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    JSON.parse(text);
    const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi, (token) =>
      token.startsWith('"') ? `"s${token.slice(1)}` : `"n${number(token)}"`,
    );
    return JSON.stringify(JSON.parse(marked), sorted);
  } catch {
    return undefined;
  }
}

const lowered = (pattern: RegExp) => (text: string) => (pattern.test(text) ? text.toLowerCase() : undefined);

/** For each family: one text for all the spellings of a value, and what a value must be. */
const FAMILIES: Record<Family, [meaning: (text: string) => string | undefined, noun: string]> = {
  text: [(text) => text, 'text'],
  other: [(text) => text, 'text'],
  integer: [(text) => (/^[+-]?\d+$/.test(text) ? number(text) : undefined), 'a whole number'],
  decimal: [number, 'a number'],
  float: [number, 'a number'],
  boolean: [
    (text) => (Object.hasOwn(TRUTHS, text.toLowerCase()) ? TRUTHS[text.toLowerCase()] : undefined),
    'true or false',
  ],
  date: [(text) => moment(text, false), 'a date such as 2025-03-30'],
  time: [time, 'a time such as 16:30:00'],
  timestamp: [(text) => moment(text, false), 'a date and time with no zone, such as 2025-03-30 16:30:00'],
  instant: [(text) => moment(text, true), 'a date and time such as 2025-03-30 16:30:00+00'],
  json: [json, 'JSON'],
  uuid: [lowered(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i), 'a UUID'],
  binary: [lowered(/^\\x([\da-fA-F]{2})*$/), 'bytes in hexadecimal after \\x'],
};

export const meaningOf = (family: Family, text: string) => FAMILIES[family][0](text);

/** Whether two texts are one value to the column, as 1.5 and 1.50 are to a number. */
export function isSame({ family }: SourceColumn, a: Value, b: Value): boolean {
  if (a === b || a === null || b === null) return a === b;
  const meaning = meaningOf(family, a);
  return meaning !== undefined && meaning === meaningOf(family, b);
}

/** Why the column cannot hold the value, as far as its type tells. The server may find more. */
export function objectionTo(
  kind: Shape['kind'],
  { family, type, isNullable }: SourceColumn,
  value: Value,
): string | undefined {
  if (value === null) return isNullable ? undefined : 'The column cannot be blank.';
  if (kind === 'postgres' && value.includes('\0')) return 'Postgres cannot hold a NUL character.';
  const meaning = meaningOf(family, value);
  if (meaning === undefined)
    return value === '' ? 'The column cannot be blank.' : `The value is not ${FAMILIES[family][1]}.`;
  if (family === 'date' && !/ 00:00:00\.( BC)?$|infinity/.test(meaning))
    return 'The column holds no time of day.';
  const usualSize = /^(time|instant)/.test(family) ? (kind === 'mysql' ? 0 : 6) : undefined;
  const [, size = usualSize, scale] = /\((\d+)(?:,(-?\d+))?\)/.exec(type) ?? [];
  if (size === undefined) return undefined;
  if (/^(var)?char/.test(type) && family === 'text' && [...value].length > Number(size))
    return `The column holds at most ${size} characters.`;
  const isRounded =
    family === 'decimal'
      ? meaning !== '0e0' && -Number(meaning.split('e')[1]) > Number(scale ?? 0)
      : usualSize !== undefined && (/\.(\d*)/.exec(meaning)?.[1].length ?? 0) > Number(size);
  return isRounded ? `The column, of type ${type}, would round the value.` : undefined;
}
