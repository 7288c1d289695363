import { MONTHS } from '../words';
import { titleCase } from './whole-value';

const CLASS_PATTERNS = ['\\d+', '[A-Z][a-z]+', '[A-Z]+(?![a-z])', '[a-z]+', '[^\\0-\\x7f]+'];
const TOKEN = new RegExp(`${CLASS_PATTERNS.join('|')}|.`, 'gs');
const WHOLE_TOKENS = CLASS_PATTERNS.map((pattern) => new RegExp(`^${pattern}$`));

/** Runs of digits, words by their case, runs of non-ASCII, and single other characters. */
export const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

export const literalPattern = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** A regular expression for any token of this one's class. */
export const classPattern = (token: string): string =>
  CLASS_PATTERNS[WHOLE_TOKENS.findIndex((whole) => whole.test(token))] ?? literalPattern(token);

/** Two-digit years below this are in the 2000s. */
const CENTURY_PIVOT = '40';

const isNumeral = (token: string) => /^\d/.test(token);

function monthOf(token: string): number {
  if (isNumeral(token)) return Number(token) <= MONTHS.length ? Number(token) : 0;
  return token.length < 3
    ? 0
    : 1 + MONTHS.findIndex((name) => name.toLowerCase().startsWith(token.toLowerCase()));
}

export const isMonthName = (token: string): boolean => !isNumeral(token) && monthOf(token) > 0;

type Form = (token: string) => string | undefined;

const numeralForms = (width: number): Record<string, Form> => ({
  unpadded: (token) => token.replace(/^0+(?=.)/, ''),
  [`padded to ${width}`]: (token) => token.padStart(width, '0'),
  'short year': (token) => (token.length === 4 ? token.slice(2) : undefined),
  'long year': (token) => (token.length === 2 ? (token < CENTURY_PIVOT ? '20' : '19') + token : undefined),
});

const wordForms = (width: number): Record<string, Form> => ({
  lower: (token) => token.toLowerCase(),
  upper: (token) => token.toUpperCase(),
  title: titleCase,
  [`first ${width}`]: (token) => token.slice(0, width),
  'short month': (token) => MONTHS[monthOf(token) - 1]?.slice(0, 3),
  'long month': (token) => MONTHS[monthOf(token) - 1],
  'month number': (token) => (monthOf(token) > 0 ? String(monthOf(token)) : undefined),
  'padded month number': (token) =>
    monthOf(token) > 0 ? String(monthOf(token)).padStart(2, '0') : undefined,
});

/** The named ways in which the token `from` can be written as `to`. */
export function formsBetween(from: string, to: string): [name: string, form: Form][] {
  if (from === to && !isNumeral(from)) return [['same', (token) => token]];
  const forms = isNumeral(from) && isNumeral(to) ? numeralForms(to.length) : wordForms(to.length);
  return Object.entries(forms).filter(([, form]) => form(from) === to);
}
