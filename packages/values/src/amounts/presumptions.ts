import { REAL_DOUBT } from '../evidence/doubt';
import { tallyOf } from '../evidence/tally';
import type { Numeral } from './numeral';
import { NO_UNIT } from './units';
import { dressOf, type WrittenAmount } from './written-amount';

/** With this many ways of writing besides the commonest, a column is plainly in many hands. */
const MIN_ODD_WAYS = 2;
/** Fewer rows than this with a unit do not show that the bare numbers have it too. */
const MIN_MARKED_ROWS = 5;
/** A change that is likelier right than not, but that only a person can vouch for. */
export const PRESUMED = 0.15;

/** All of how an amount is written that every number of a well-kept column shares. */
const wayOf = (amount: WrittenAmount) => dressOf(amount).trim() + (amount.numeral?.hasPlus ? '+' : '');

/**
 * In a messy column, an odd way of writing is one more mess. In a well-kept one it may be the point: the "4K" of a
 * screen, the "+1.9" of a golfer, the "34F" of a size, or version "1.10".
 */
export class Presumptions {
  readonly isMessy: boolean;
  /** Then the zero of "200.0" is a spreadsheet's, and says nothing. */
  readonly areAllWhole: boolean;
  private readonly rowsOf: (way: string) => number;

  constructor(
    written: readonly { amount: WrittenAmount; count: number }[],
    /** The unit that the header names. */
    private readonly hint: string | undefined,
  ) {
    const ways = tallyOf(written, ({ amount }) => wayOf(amount));
    const othersOf = (partOf: (numeral: Numeral) => string | undefined) =>
      Math.max(
        0,
        tallyOf(written, ({ amount: { numeral } }) => (numeral && partOf(numeral)) || undefined).ranked
          .length - 1,
      );
    const oddWays =
      ways.ranked.length -
      1 +
      othersOf(({ minus }) => minus?.join('|')) +
      othersOf(({ point, isAmbiguous }) => (isAmbiguous ? '' : point)) +
      othersOf(({ group }) => group);
    this.isMessy = oddWays >= MIN_ODD_WAYS;
    this.areAllWhole = written.every(
      ({ amount: { numeral } }) => numeral?.isAmbiguous || !Number(numeral?.fraction),
    );
    this.rowsOf = (way) => ways.of(way);
  }

  /** Of reading an amount that is dressed otherwise than most. `bareUnit` is the unit of those, if they name none. */
  doubtOf(amount: WrittenAmount, bareUnit: string | undefined): number {
    if (this.isMessy) return 0;
    const isRare = this.rowsOf(wayOf(amount)) < MIN_MARKED_ROWS;
    if (/^(?:[Ee]\d+|[KMB])$/.test(amount.numeral?.shorthand ?? '')) return isRare ? REAL_DOUBT : PRESUMED;
    if (bareUnit === undefined || amount.compound || amount.unit === NO_UNIT || amount.unit === this.hint)
      return 0;
    // That a converted amount lands among the others speaks for it. Dropping a unit has no such test.
    if (amount.unit !== bareUnit && !/^\p{Lu}$/u.test(amount.mark)) return 0;
    return /^\p{L}$/u.test(amount.mark) ? REAL_DOUBT : isRare ? PRESUMED : 0;
  }
}
