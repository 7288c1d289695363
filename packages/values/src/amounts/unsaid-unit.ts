import { eitherDoubt } from '../evidence/doubt';
import { optionsWhere, Poll } from '../evidence/poll';
import { rowsIn, tallyOf } from '../evidence/tally';
import { memo } from '../memo';
import { Magnitudes } from './magnitudes';
import { NO_UNIT, roughly, type Units } from './units';

/** A value of the sample. One that names no unit has a shape instead. */
export interface Sized {
  readonly size: number;
  readonly count: number;
  readonly unit: string;
  readonly shape: string;
}

/** The shape of "1:45", whose 105 are minutes or seconds. */
export const CLOCK = ':';
const CLOCK_UNITS = ['min', 's'];

/** With more of the named units foreign to the commonest, each row has a currency or a dimension of its own. */
const MAX_FOREIGN_SHARE = 0.2;
const MAX_OPTIONS = 12;
/** The weights of a unit that no value names, of one that the header names, and of one that is not an option. */
const UNNAMED = 0.1;
const IN_HEADER = 30;
const UNKNOWN = 0.0002;
/** The doubt where the sizes fit no unit. */
const UNSETTLED = 0.7;

/** Bare numbers on the two sides of a gap this many times wide may be in two units. */
const MIN_GAP = 20;
const MIN_ROWS_BESIDE_GAP = 3;

/** The size below which bare numbers may be in another unit than the rest, as 1.71 is among 150 to 200; or 0. */
export function divideBare(sizes: readonly Sized[], { hasFractions }: Units): number {
  const bare = sizes
    .filter(({ unit, shape, size }) => unit === NO_UNIT && shape !== CLOCK && size > 0)
    .sort((a, b) => a.size - b.size);
  if (hasFractions) {
    const large = bare.filter(({ size }) => size >= 1);
    if (rowsIn(bare) < rowsIn(sizes.filter(({ unit }) => unit !== NO_UNIT))) return 1 + Number.EPSILON;
    if (rowsIn(large) > rowsIn(bare) / 2 && large.every(({ size }) => Number.isInteger(size))) return 1;
  }
  const gap = bare.findIndex(({ size }, at) => at > 0 && size >= MIN_GAP * bare[at - 1].size);
  const isDivided =
    gap > 0 && Math.min(rowsIn(bare.slice(0, gap)), rowsIn(bare.slice(gap))) >= MIN_ROWS_BESIDE_GAP;
  return isDivided ? Math.sqrt(bare[gap - 1].size * bare[gap].size) : 0;
}

/** Which unit the values that name none are in: from labels, else from their sizes beside those that do. */
export class UnsaidUnit {
  /** Whether the rows measure different things, so that none speaks for another. */
  readonly isMixed: boolean;
  private readonly foreignShare: number;
  private readonly options: readonly string[];
  private readonly weightsOf: (shape: string) => number[];

  constructor(sizes: readonly Sized[], units: Units, hint: string | undefined) {
    let marked = sizes.filter(({ unit }) => unit !== NO_UNIT);
    // With no unit named, "1:45" is all that bare numbers can be compared with.
    const clockUnit = marked.length > 0 ? undefined : CLOCK_UNITS[hint === 's' ? 1 : 0];
    if (clockUnit)
      marked = sizes.flatMap((size) => (size.shape === CLOCK ? { ...size, unit: clockUnit } : []));
    const seen = tallyOf(marked, ({ unit }) => unit).ranked.map(([unit]) => unit);
    const named = seen[0] ?? hint ?? NO_UNIT;
    const isKin = (unit: string) => !Number.isNaN(roughly(units, 1, unit, named));
    const kin = marked.filter(({ unit }) => isKin(unit));

    // A header that says euros outweighs a few dollars.
    const isDisowned = hint !== undefined && !units.convert && hint !== named;
    this.foreignShare = marked.length === 0 ? 0 : 1 - rowsIn(kin) / rowsIn(marked);
    this.isMixed = this.foreignShare > MAX_FOREIGN_SHARE;
    const options = [named, ...(hint ? [hint] : []), ...seen, ...(units.kinOf?.(named) ?? [])];
    this.options = isDisowned ? [hint] : [...new Set(options)].filter(isKin).slice(0, MAX_OPTIONS);

    this.weightsOf = memo((shape: string) => {
      if (shape === CLOCK && clockUnit)
        return [...CLOCK_UNITS.map((unit) => (unit === clockUnit ? 1 : UNKNOWN)), UNKNOWN];
      const unsaid = new Magnitudes(sizes.filter((size) => size.unit === NO_UNIT && size.shape === shape));
      const said = new Magnitudes(
        kin.map(({ size, unit, count }) => ({ size: roughly(units, size, unit, named), count })),
      );
      const weights = this.optionsOf(shape).map((unit) => {
        const likeness =
          unsaid.length >= said.length
            ? unsaid.likenessOf(said, (size) => roughly(units, size, named, unit))
            : said.likenessOf(unsaid, (size) => roughly(units, size, unit, named));
        const isNamed = shape === CLOCK || unit === named || seen.includes(unit);
        const weight = unit === hint && shape !== CLOCK ? IN_HEADER : isNamed ? 1 : UNNAMED;
        return weight * likeness + Number.MIN_VALUE;
      });
      return [...weights, UNKNOWN];
    });
  }

  private optionsOf(shape: string): readonly string[] {
    return shape === CLOCK ? CLOCK_UNITS : this.options;
  }

  /** The units of a shape that pass a test, as a poll takes them. */
  where(shape: string, test: (unit: string) => boolean): number {
    return optionsWhere(this.optionsOf(shape), test);
  }

  /** `labels` gives, for each labelled cell that tells, its shape and the units by which it is right. */
  settle(labels: readonly (readonly [string, number])[]): (shape: string) => { unit: string; doubt: number } {
    const poll = new Poll(this.weightsOf, false);
    for (const [shape, options] of labels) poll.overrule(shape, options);
    return memo((shape) => {
      const options = this.optionsOf(shape);
      if (this.isMixed || options[0] === NO_UNIT) return { unit: NO_UNIT, doubt: 0 };
      const { option } = poll.settle(shape, (1 << options.length) - 1);
      const overall = poll.settle(shape);
      const doubt = overall.option === option ? overall.doubt : UNSETTLED;
      return {
        unit: options[option],
        doubt: labels.length > 0 ? doubt : eitherDoubt(doubt, this.foreignShare),
      };
    });
  }
}
