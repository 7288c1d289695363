import type Big from 'big.js';
import { asDate, daysBetween } from './dates';
import { fail } from './errors';
import {
  asNumber,
  asText,
  asTruth,
  Decimal,
  isBlank,
  isNumber,
  looksNumeric,
  type Value,
  withinDigits,
} from './values';

const QUOTIENT_DECIMALS = 15;

export function asDivisor(value: Value): Big {
  const number = asNumber(value);
  return number.c[0] === 0 ? fail('A number cannot be divided by zero.') : number;
}

/** A small quotient gets more decimals, so that it keeps as many digits as any other. */
function divide(dividend: Big, divisor: Big): Big {
  const decimals = dividend.c.length - dividend.e - 1;
  Decimal.DP = Math.max(QUOTIENT_DECIMALS + Math.max(0, divisor.e - dividend.e), decimals);
  return dividend.div(divisor);
}

/** Two texts must be the same letter for letter, so "007" is not "7". Beside a number, text is read as one. */
export function areEqual(a: Value, b: Value): boolean {
  if (typeof a === 'string' && typeof b === 'string') return a === b;
  if (isBlank(a) || isBlank(b)) return false;
  return isNumber(a) || isNumber(b) ? asNumber(a).eq(asNumber(b)) : asTruth(a) === asTruth(b);
}

/** Orders two numbers, or two days. */
export function compare(a: Value, b: Value): number {
  if (looksNumeric(a) || looksNumeric(b)) return asNumber(a).cmp(asNumber(b));
  const [first, second] = [a, b].map((value) => asDate(value, 'a number or a date'));
  return daysBetween(second, first);
}

export const OPERATORS: Record<string, (a: Value, b: Value) => Value> = {
  '+': (a, b) => withinDigits(asNumber(a).plus(asNumber(b))),
  '-': (a, b) => withinDigits(asNumber(a).minus(asNumber(b))),
  '*': (a, b) => withinDigits(asNumber(a).times(asNumber(b))),
  '/': (a, b) => withinDigits(divide(asNumber(a), asDivisor(b))),
  '&': (a, b) => asText(a) + asText(b),
  '=': areEqual,
  '<>': (a, b) => !areEqual(a, b),
  '<': (a, b) => compare(a, b) < 0,
  '<=': (a, b) => compare(a, b) <= 0,
  '>': (a, b) => compare(a, b) > 0,
  '>=': (a, b) => compare(a, b) >= 0,
};
