import { MONTHS } from '@emend/text';
import { asDate, padded } from '../dates';
import { asNumber, asText, MAX_DIGITS, type Value } from '../values';

type Writer = (value: Value) => string;

const NUMBER_FORMAT = /^([^#0.,%]*)([#,]*[0,]*0|[#,]*#)(?:\.(0*)(#*))?([^#0.,]*)$/;

function numberWriter(format: string): Writer | undefined {
  const match = NUMBER_FORMAT.exec(format);
  if (!match || format.length > MAX_DIGITS) return undefined;
  const [, prefix, units, fixed = '', optional = '', suffix] = match;
  const width = units.replace(/[#,]/g, '').length;
  return (value) => {
    const number = asNumber(value)
      .times(suffix.includes('%') ? 100 : 1)
      .round(fixed.length + optional.length);
    const [whole, decimals = ''] = asText(number.abs()).split('.');
    const digits = whole.padStart(width, '0');
    const grouped = units.includes(',') ? digits.replace(/\B(?=(\d{3})+$)/g, ',') : digits;
    const fraction = decimals.padEnd(fixed.length, '0');
    return `${number.lt(0) ? '-' : ''}${prefix}${grouped}${fraction && '.'}${fraction}${suffix}`;
  };
}

const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const DATE_PARTS: Record<string, (date: Date) => string> = {
  YYYY: (date) => padded(date.getUTCFullYear(), 4),
  YY: (date) => padded(date.getUTCFullYear() % 100, 2),
  MMMM: (date) => MONTHS[date.getUTCMonth()],
  MMM: (date) => MONTHS[date.getUTCMonth()].slice(0, 3),
  MM: (date) => padded(date.getUTCMonth() + 1, 2),
  M: (date) => padded(date.getUTCMonth() + 1, 1),
  DDDD: (date) => WEEKDAYS[date.getUTCDay()],
  DDD: (date) => WEEKDAYS[date.getUTCDay()].slice(0, 3),
  DD: (date) => padded(date.getUTCDate(), 2),
  D: (date) => padded(date.getUTCDate(), 1),
};

function dateWriter(format: string): Writer | undefined {
  const pieces = format.toUpperCase().match(/([A-Z])\1*/g) ?? [];
  if (pieces.length === 0 || !pieces.every((piece) => piece in DATE_PARTS)) return undefined;
  return (value) => {
    const date = asDate(value);
    return format.replace(/y+|m+|d+/gi, (piece) => DATE_PARTS[piece.toUpperCase()](date));
  };
}

/** Writes numbers or dates in a spreadsheet's format, if it is one that we know. */
export const writerOf = (format: string): Writer | undefined => numberWriter(format) ?? dateWriter(format);
