import { MAX_VALUE_LENGTH } from '@emend/fixes';
import { figure, quote } from '@emend/text';
import Big from 'big.js';
import { fail } from './errors';

/** A cell is text, and stays so until something needs a number. A date is text too, as YYYY-MM-DD. */
export type Value = string | Big | boolean;

export const MAX_DIGITS = 100;

/** A constructor of our own, as each holds its settings. */
export const Decimal = Big();

const NUMBER = /^[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3})?$/i;

export const isNumber = (value: Value): value is Big => typeof value === 'object';
export const isBlank = (value: Value): boolean => typeof value === 'string' && value.trim() === '';
export const looksNumeric = (value: Value): boolean => isNumber(value) || NUMBER.test(asText(value).trim());

export function asText(value: Value): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return value.toFixed();
}

/** For a reason: the value, cut short. */
export const shown = (value: Value): string => (isBlank(value) ? 'A blank' : quote(asText(value)));

export const hasTooManyDigits = ({ c: digits, e: exponent }: Big): boolean =>
  Math.max(exponent + 1, 1) + Math.max(digits.length - exponent - 1, 0) > MAX_DIGITS;

export const TOO_MANY_DIGITS = `A number can have at most ${MAX_DIGITS} digits.`;

export const withinDigits = (number: Big): Big => (hasTooManyDigits(number) ? fail(TOO_MANY_DIGITS) : number);

export function asNumber(value: Value): Big {
  if (isNumber(value)) return value;
  const text = asText(value).trim();
  if (NUMBER.test(text)) return withinDigits(new Decimal(text[0] === '+' ? text.slice(1) : text));
  if (text === '') return fail('A blank is not a number. COALESCE can give it one.');
  return /^[-+]?\d[\d.]*,[\d.,]+$/.test(text)
    ? fail(
        `The comma in ${shown(value)} could mark thousands or decimals. Read it with VALUE and its decimal mark.`,
      )
    : fail(`${shown(value)} is not a number.`);
}

export function asWhole(value: Value, least = -1e9): number {
  const number = asNumber(value);
  if (number.c.length > number.e + 1) fail(`${shown(value)} is not a whole number.`);
  const whole = number.toNumber();
  if (whole < least) fail(`${shown(value)} is too small here. The least is ${figure(least)}.`);
  return whole > 1e9 ? fail(`${shown(value)} is too large here.`) : whole;
}

export function asTruth(value: Value): boolean {
  if (typeof value === 'boolean') return value;
  const word = asText(value).trim().toUpperCase();
  return word === 'TRUE' || (word !== 'FALSE' && fail(`${shown(value)} is neither TRUE nor FALSE.`));
}

/** Call it before making a text that may be many times as long as its parts. */
export function checkLength(length: number): void {
  if (length > MAX_VALUE_LENGTH)
    fail(`This would make a value longer than ${figure(MAX_VALUE_LENGTH)} characters.`);
}

export function joined(pieces: readonly string[], separator: string): string {
  checkLength(pieces.reduce((sum, piece) => sum + piece.length + separator.length, -separator.length));
  return pieces.join(separator);
}

export const asSought = (value: Value): string => asText(value) || fail('The text to look for is empty.');
