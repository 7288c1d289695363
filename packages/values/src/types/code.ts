import { MESSY_SHARE, REAL_DOUBT } from '../evidence/doubt';
import { commonestOf, filledOf } from '../evidence/glance';
import { rowsIn, shareOf, Tally, tallyOf, type Values } from '../evidence/tally';
import { paddingOf, unpadded, unwrapped } from '../identifiers/padding';
import { memo } from '../memo';
import type { Notation, ValueType } from '../value-type';
import { casingOf } from '../writing/casing';

const CODE = /^(?:([a-z]{1,6})([-_/ ]?))?(\d+)$/i;
/** These come before an amount or a year. */
const NOT_A_PREFIX =
  /^(?:rs?|kr|chf|usd|eur|gbp|inr|jpy|brl|sek|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$/i;
/** So many rows of a sample are a series of their own. */
const MIN_SERIES_ROWS = 3;
const MIN_LENGTH_SHARE = 0.05;

interface Code {
  /** In capitals, if it is the column's one prefix. */
  readonly prefix: string;
  readonly gap: string;
  readonly digits: string;
}

interface Style {
  /** The column's one prefix, with what follows it. */
  readonly start: string;
  /** Whether other prefixes are in small letters. */
  readonly isSmall: boolean;
  readonly isPadded: boolean;
}

function parse(text: string): Code | undefined {
  const match = CODE.exec(unwrapped(text));
  return match ? { prefix: match[1] ?? '', gap: match[2] ?? '', digits: match[3] } : undefined;
}

/** The width of the codes with leading zeros, if they agree in it and few others are wider. Otherwise 0. */
function widthOf(values: Values, digitsOf: (text: string) => string | undefined): number {
  const widths = new Tally<number>();
  for (const { text, count } of values) {
    const digits = digitsOf(text);
    if (digits?.startsWith('0') && digits !== '0') widths.add(digits.length, count);
  }
  const width = widths.top() ?? 0;
  const isFixed = widths.of(width) >= 0.8 * widths.total && widths.total >= 0.02 * rowsIn(values);
  return isFixed && shareOf(values, (text) => (digitsOf(text)?.length ?? 0) > width) <= 0.05 ? width : 0;
}

export const code: ValueType = {
  suits(sample) {
    const commonest = commonestOf(sample);
    if (commonest.length < 2 || !sample.values.some(({ text }) => /^0\d|^[a-z]/i.test(text))) return false;
    if (shareOf(commonest, parse) < 0.95) return false;
    const values = filledOf(sample);
    if (widthOf(values, (text) => parse(text)?.digits) > 0)
      return shareOf(commonest, /^[a-z]{3}\W\d\d$/i) < 0.5;
    const isPrefixed = (text: string) => {
      const { prefix = '', gap } = parse(text) ?? {};
      return prefix !== '' && gap !== ' ' && !NOT_A_PREFIX.test(prefix);
    };
    return shareOf(commonest, isPrefixed) >= 0.8;
  },
  async open(sample) {
    const values = filledOf(sample);
    const parsed = memo(parse);
    const digitsOf = (text: string) => parsed(text)?.digits;
    const prefixOf = (text: string) => parsed(text)?.prefix.toUpperCase() ?? '';
    const prefixes = tallyOf(values, ({ text }) => prefixOf(text));
    const prefixLengths = tallyOf(values, ({ text }) => prefixOf(text).length);
    const isOnlyPrefix = (prefix: string) =>
      prefix !== '' && prefixes.of(prefix) >= 0.9 * (prefixes.total - prefixes.of(''));
    const only = prefixes.top((prefix) => isOnlyPrefix(prefix) && prefixes.of(prefix) > prefixes.total / 2);
    // Among many prefixes, a new one is known by its length.
    const isUsualPrefix = (prefix: string) =>
      prefixes.of(prefix) >= MIN_SERIES_ROWS ||
      (only === undefined && prefixLengths.of(prefix.length) >= MIN_LENGTH_SHARE * prefixLengths.total);
    const sampleWidth = widthOf(values, digitsOf);

    return (corrections): Notation<Code, Style> => {
      const truths = corrections.map(({ truth }) => ({ text: truth, count: 1 }));
      const width = sampleWidth || widthOf(truths, digitsOf);
      const padding = paddingOf(values, corrections, width, digitsOf);
      const isShort = (text: string) => (digitsOf(text)?.length ?? width) < width;
      const lessons = corrections.filter(({ value }) => isShort(value));
      const lostOnlyZeros = lessons.every(
        ({ value, truth }) => Number(digitsOf(value)) === Number(digitsOf(truth)),
      );
      const oftenShort =
        lessons.length > 0 || (only !== undefined && shareOf(values, isShort) >= MESSY_SHARE);
      const oftenBare = corrections.some(({ value, truth }) => /^\d+$/.test(value) && parsed(truth)?.prefix);
      const confirmed = new Set(truths.map(({ text }) => prefixOf(text)));
      return {
        read: memo((text: string) => {
          const code = parsed(text);
          if (!code) return undefined;
          const { prefix, gap, digits } = code;
          const isOwn =
            only !== undefined && (prefix === '' || prefix === only || prefix.toUpperCase() === only);
          const isStrange = !isOwn && prefix !== '' && !isUsualPrefix(prefixOf(text));
          if (isStrange && !confirmed.has(prefixOf(text))) return undefined;

          // A spreadsheet drops every zero, and only from a number. Otherwise any digit may be the lost one.
          const isTypo =
            digits.length < width && (!lostOnlyZeros || digits[0] === '0' || (prefix !== '' && !oftenShort));
          const lacksDigit = isTypo && prefix !== '' && (!isOwn || digits.length === width - 1);
          if (lacksDigit && !padding.mayBeShort) return undefined;
          const isOdd = isOwn ? prefix === '' && !oftenBare : prefix !== '' && casingOf(prefix) === 'capital';
          const full = digits.padStart(width, '0');
          return {
            meaning: isOwn ? { prefix: only, gap: '', digits: full } : { prefix, gap, digits: full },
            doubt: isTypo || isOdd ? REAL_DOUBT : full[0] === '0' ? padding.doubt : 0,
          };
        }),
        stylesOf(text) {
          const code = parsed(text);
          if (!code) return [];
          const { prefix, gap, digits } = code;
          const isPadded = digits.length >= width;
          const start =
            only !== undefined && (prefix === '' || prefix.toUpperCase() === only)
              ? prefix + gap
              : (only ?? '');
          return isPadded || padding.mayBeShort
            ? [{ start, isSmall: casingOf(prefix) === 'lower', isPadded }]
            : [];
        },
        print({ prefix, gap, digits }, { start, isSmall, isPadded }) {
          const head =
            prefix === only ? start : (isSmall ? prefix.toLowerCase() : prefix.toUpperCase()) + gap;
          return head + (isPadded ? digits : unpadded(digits));
        },
      };
    };
  },
};
