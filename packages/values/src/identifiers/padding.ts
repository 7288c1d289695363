import { REAL_DOUBT } from '../evidence/doubt';
import { rowsIn, type Values } from '../evidence/tally';
import type { Correction } from '../value-type';
import { narrow } from '../writing/narrow';

/**
 * Whether codes of a fixed width keep their leading zeros. Spreadsheets drop zeros and never add them, so a few padded
 * codes outvote many short ones, until a label says otherwise. `digitsOf` gives a text's digits, as written.
 */
export function paddingOf(
  values: Values,
  corrections: readonly Correction[],
  width: number,
  digitsOf: (text: string) => string | undefined,
) {
  const isShort = (text: string) => (digitsOf(text)?.length ?? width) < width;
  const isPadded = (text: string) => digitsOf(text)?.length === width && digitsOf(text)?.[0] === '0';
  const count = (test: (text: string) => boolean) => rowsIn(values.filter(({ text }) => test(text)));
  const [short, padded] = [count(isShort), count(isPadded)];
  const isShownShort = corrections.some(({ truth }) => isShort(truth));
  const isShown = isShownShort || corrections.some(({ truth }) => isPadded(truth));
  const isMostlyShort = short > 3 * padded;
  return {
    /** Whether the house style may be to have no leading zeros. */
    mayBeShort: isShownShort || isMostlyShort,
    /** In a code that has lost its zeros, or has them. */
    doubt: isShown || !isMostlyShort || padded === 0 ? 0 : REAL_DOUBT,
  };
}

/** Without the marks by which a spreadsheet keeps digits as text, or shows that it took them for a decimal. */
export const unwrapped = (text: string): string => {
  const match = /^(?:'([+\d].*?)'?|="(.+)"|(\d+)[.,]0)$/.exec(text);
  return narrow(match ? (match[1] ?? match[2] ?? match[3]) : text);
};

export const unpadded = (digits: string): string => digits.replace(/^0+(?=.)/, '');
