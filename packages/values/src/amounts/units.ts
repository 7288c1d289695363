import { memo } from '../memo';
import { type Decimal, shift } from './decimal';
import type { Numeral } from './numeral';

/** The unit of a number that has none. */
export const NO_UNIT = '';

/** What sets one type of amount apart: the marks that may stand beside its numbers, and how they relate. */
export interface Units {
  /** The unit that a prefix or a suffix stands for, given without spaces around it. */
  unitOf(mark: string, isPrefix: boolean): string | undefined;
  /** Undefined if the two measure different things. Without it, any two do. */
  convert?(amount: number, from: string, to: string): number | undefined;
  /** Units that bare numbers may be in, though no value names them, beside one that is named. */
  kinOf?(unit: string): readonly string[];
  /** The chance that a mark does not mean the unit that `unitOf` gives. */
  doubtOf?(mark: string): number;
  /** Reads numerals, where the type has its own view of "k" and "m". */
  parse?(text: string): Numeral | undefined;
  /** Whether an amount can be in several units at once, as 5′11″ is. */
  readonly hasCompounds?: boolean;
  /** Whether a few bare numbers may be in two units at once, as 0.42 and 42 are among percentages. */
  readonly hasFractions?: boolean;
}

/** Floating-point noise, relative to a value. */
const NOISE = 1e-13;
const SIGNIFICANT_DIGITS = 9;

/** Undefined unless the result is exact. */
export type Converter = (value: Decimal, from: string, to: string) => Decimal | undefined;

export function converterOf({ convert }: Units): Converter {
  const between = memo((from: string) =>
    memo((to: string): ((value: Decimal) => Decimal | undefined) => {
      const [offset, one] = [convert?.(0, from, to), convert?.(1, from, to)];
      if (offset === undefined || one === undefined) return () => undefined;
      const power = Math.round(Math.log10(one));
      if (offset === 0 && Math.abs(one / 10 ** power - 1) < NOISE) return (value) => shift(value, power);
      return (value) => {
        const result = convert?.(Number(value), from, to) ?? Number.NaN;
        const noise = NOISE * (Math.abs(result) + 10 * Math.abs(offset));
        const short = Math.abs(result) <= noise ? '0' : result.toPrecision(SIGNIFICANT_DIGITS);
        return Math.abs(Number(short) - result) <= noise ? shift(short, 0) : undefined;
      };
    }),
  );
  return (value, from, to) => {
    if (from === to) return value;
    return from === NO_UNIT || to === NO_UNIT ? undefined : between(from)(to)(value);
  };
}

/** Not exact, and NaN if the two measure different things. */
export function roughly({ convert }: Units, amount: number, from: string, to: string): number {
  if (from === to) return amount;
  return (from === NO_UNIT || to === NO_UNIT ? undefined : convert?.(amount, from, to)) ?? Number.NaN;
}

/** A look-up from each unit's spellings, which are parted by "|". */
export const spellingsOf = (units: Readonly<Record<string, string>>): ReadonlyMap<string, string> =>
  new Map(Object.entries(units).flatMap(([unit, words]) => words.split('|').map((word) => [word, unit])));

/** A mark as `spellingsOf` lists it. */
export const plainMark = (mark: string): string => mark.toLowerCase().replaceAll('.', '');

const PLURAL = /^( ?(?:inch(?=es)|[a-z]{2,}[^aiosu](?=s)))e?s$/;

/** "1 hour", in a style that says "hours". */
export const inflect = (mark: string, value: Decimal): string =>
  value === '1' ? mark.replace(PLURAL, '$1') : mark;

/** The unit that a header names, as "Weight (kg)" and "price_eur" do. One letter counts only at its end. */
export function unitInHeader(header: string, units: Units): string | undefined {
  const words = header
    .replace(/([a-z]{2})([A-Z])/g, '$1 $2')
    .split(/[\s_()[\],:-]+/)
    .filter(Boolean);
  return words
    .filter((word, at) => at === words.length - 1 || (word.length > 1 && word !== 'in') || !/\w/.test(word))
    .map((word) => units.unitOf(word, false))
    .findLast(Boolean);
}
