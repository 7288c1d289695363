import { glanceAt } from '../evidence/glance';
import { rowsIn, tallyOf } from '../evidence/tally';
import { memoWeakly } from '../memo';
import type { Sample } from '../sample';
import { type Numeral, parseNumeral } from './numeral';

const NUMERIC = /^\D{0,6}[\d０-９]/;
const BARE = /^-?(?:0|[1-9]\d*)(?:[.,]\d+)?$/;
/** Addresses and versions: some of their parts have not the three digits of a group. */
const DOTTED = /^(?=.*\.\d\d?(?:\.|$))\d+(?:\.\d+){2,}$/;
const MAX_DOTTED_SHARE = 0.05;
const ZERO_PADDED = /^0\d+$/;
const MAX_PADDED_SHARE = 0.02;

interface Marks {
  /** What stands before and after the numbers, each with its share of the rows, the commonest first. */
  readonly prefixes: readonly (readonly [string, number])[];
  readonly suffixes: readonly (readonly [string, number])[];
  /** The share of the rows that are numbers and no more. */
  readonly bare: number;
  /** Whether "m" is for millions, as it is beside "k" or beside plain millions. */
  readonly hasMillions: boolean;
}

const NONE: Marks = { prefixes: [], suffixes: [], bare: 0, hasMillions: false };

const isOfOneLength = ({ values }: Sample) =>
  tallyOf(values, ({ text }) => text.length).ranked[0][1] > 0.95 * rowsIn(values);

/** One look at a column for all the types of amount. A column of zero-padded codes has no amounts. */
export const marksIn = memoWeakly((sample: Sample): Marks => {
  if (glanceAt(sample, NUMERIC) < 0.5 || glanceAt(sample, DOTTED) > MAX_DOTTED_SHARE) return NONE;
  const dressed: { numeral: Numeral; count: number }[] = [];
  let [bare, padded, large] = [0, 0, 0];
  for (const { text, count } of sample.values) {
    if (BARE.test(text)) {
      bare += count;
      if (text.length > 5 && Number(text) >= 1e5) large += count;
    } else if (ZERO_PADDED.test(text)) padded += count;
    else {
      const numeral = parseNumeral(text);
      if (numeral?.prefix || numeral?.suffix) dressed.push({ numeral, count });
      else if (numeral) bare += count;
      if (numeral && (numeral.exponent > 0 || numeral.whole.length > 5)) large += count;
    }
  }
  const rows = rowsIn(sample.values);
  if (padded > MAX_PADDED_SHARE * rows || (padded > 0 && isOfOneLength(sample))) return NONE;
  const sharesOf = (side: 'prefix' | 'suffix') =>
    tallyOf(dressed, ({ numeral }) => numeral[side].trim() || undefined).ranked.map(
      ([mark, count]) => [mark, count / rows] as const,
    );
  return {
    prefixes: sharesOf('prefix'),
    suffixes: sharesOf('suffix'),
    bare: bare / rows,
    hasMillions: large > 0.1 * rows,
  };
});

/** Reads the "m" of "1.2m" as millions. */
export function parseWithMillions(text: string): Numeral | undefined {
  const numeral = parseNumeral(text);
  const [shorthand] =
    (numeral?.suffix && numeral.shorthand === '' && /^ ?m(?=$| )/.exec(numeral.suffix)) || [];
  if (!numeral || shorthand === undefined) return numeral;
  return { ...numeral, shorthand, exponent: 6, suffix: numeral.suffix.slice(shorthand.length) };
}
