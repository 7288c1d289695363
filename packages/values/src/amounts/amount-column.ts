import type { Poll } from '../evidence/poll';
import { rowsIn, tallyOf } from '../evidence/tally';
import type { Sample } from '../sample';

import { type Decimal, decimalsIn, rounded } from './decimal';
import { pollDecimalMarks, settleDecimalMark } from './decimal-mark';
import { Habits } from './habits';
import { type Numeral, sizeOf } from './numeral';
import { Presumptions } from './presumptions';
import { type Converter, converterOf, NO_UNIT, roughly, type Units, unitInHeader } from './units';
import { CLOCK, divideBare, type Sized, UnsaidUnit } from './unsaid-unit';
import { amountParser, type WrittenAmount } from './written-amount';

export interface Amount {
  readonly value: Decimal;
  readonly unit: string;
}

export const SMALL = 'small';

/** Fewer rows than this in a second unit are strays, and no habit. */
const MIN_SECOND_UNIT_SHARE = 0.05;

/** Whether each named unit has its own range of sizes, as "750 g" and "2 kg" have. */
function doUnitsGoBySize(sizes: readonly Sized[], units: Units): boolean {
  const named = sizes.filter(({ unit }) => unit !== NO_UNIT);
  const [first, second] = tallyOf(named, ({ unit }) => unit).ranked;
  if (!second || second[1] < MIN_SECOND_UNIT_SHARE * rowsIn(sizes)) return false;
  const own = named.filter(({ unit }) => unit === first[0]).map(({ size }) => size);
  const [least, greatest] = [Math.min(...own), Math.max(...own)];
  return named.every(({ size, unit }) => {
    const converted = roughly(units, size, unit, first[0]);
    return unit === first[0] || !(converted > least && converted < greatest);
  });
}

/** What a column of amounts shows by itself, with no labels. */
export class AmountColumn {
  readonly convert: Converter;
  readonly parse: (text: string) => WrittenAmount | undefined;
  readonly unsaid: UnsaidUnit;
  readonly habits: Habits;
  readonly presumptions: Presumptions;
  readonly sizes: readonly Sized[];
  readonly written: readonly { amount: WrittenAmount; count: number }[];
  readonly marks: Poll;
  private readonly numerals: { numeral: Numeral; count: number }[] = [];
  /** Bare numbers below this size have a shape, and so a unit, of their own. */
  private readonly smallBelow: number;

  constructor(
    sample: Sample,
    readonly units: Units,
  ) {
    this.convert = converterOf(units);
    this.parse = amountParser(units, this.convert);
    const written: { amount: WrittenAmount; count: number }[] = [];
    for (const { text, count } of sample.values) {
      const amount = this.parse(text);
      if (amount) written.push({ amount, count });
      if (amount?.numeral) this.numerals.push({ numeral: amount.numeral, count });
    }
    this.written = written;

    const hint = unitInHeader(sample.header, units);
    this.presumptions = new Presumptions(written, hint);
    this.marks = this.pollMarks();
    this.habits = new Habits(
      this.numerals.map(({ numeral, count }) => ({ numeral: this.settled(numeral), count })),
      () => doUnitsGoBySize(this.sizes, units),
      this.presumptions.isMessy,
    );
    const sizes = written.map(({ amount, count }) => {
      const value = amount.numeral ? sizeOf(this.settled(amount.numeral)) : amount.compound.value;
      return { size: Number(value), count, unit: amount.unit, shape: amount.compound ? CLOCK : '' };
    });
    this.smallBelow = units.convert ? divideBare(sizes, units) : 0;
    for (const [at, size] of sizes.entries()) size.shape = this.shapeOf(written[at].amount, size.size);
    this.sizes = sizes;
    this.unsaid = new UnsaidUnit(this.sizes, units, hint);
  }

  pollMarks(): Poll {
    return pollDecimalMarks(this.numerals);
  }

  settled(numeral: Numeral): Numeral {
    return numeral.isAmbiguous ? settleDecimalMark(numeral, this.marks).numeral : numeral;
  }

  /** Of a value that names no unit. */
  shapeOf({ compound }: WrittenAmount, value: Decimal | number): string {
    if (compound) return CLOCK;
    const size = Math.abs(Number(value));
    return size > 0 && size < this.smallBelow ? SMALL : '';
  }
}

/** Whether `after` is `before` in another unit, exactly or to the digits that `before` has. */
export function isSame({ convert, units }: AmountColumn, before: Amount, after: Amount): boolean {
  if (convert(before.value, before.unit, after.unit) === after.value) return true;
  if (before.unit === after.unit || before.value === '0') return false;
  const back = roughly(units, Number(after.value), after.unit, before.unit);
  const forth = roughly(units, Number(before.value), before.unit, after.unit);
  return (
    Number.isFinite(back) &&
    rounded(back, decimalsIn(before.value)) === before.value &&
    rounded(forth, decimalsIn(after.value)) === after.value
  );
}
