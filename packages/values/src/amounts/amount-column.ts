import type { Poll } from '../poll';
import type { Sample } from '../sample';
import { rowsIn } from '../tally';
import { type Decimal, decimalsIn, rounded } from './decimal';
import { pollDecimalMarks, settleDecimalMark } from './decimal-mark';
import { Habits } from './habits';
import { type Numeral, sizeOf } from './numeral';
import { type Converter, converterOf, NO_UNIT, roughly, type Units, unitInHeader } from './units';
import { CLOCK, type Sized, UnsaidUnit } from './unsaid-unit';
import { amountParser, type WrittenAmount } from './written-amount';

export interface Amount {
  readonly value: Decimal;
  readonly unit: string;
}

/** The shape of a bare number of at most 1 among percentages. */
const SMALL = 'small';

/** What a column of amounts shows by itself, with no labels. */
export class AmountColumn {
  readonly convert: Converter;
  readonly parse: (text: string) => WrittenAmount | undefined;
  readonly unsaid: UnsaidUnit;
  readonly habits: Habits;
  readonly sizes: readonly Sized[];
  readonly written: readonly { amount: WrittenAmount; count: number }[];
  readonly marks: Poll;
  private readonly numerals: { numeral: Numeral; count: number }[] = [];
  private readonly hasSmallShape: boolean;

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
    const bareRows = rowsIn(written.filter(({ amount }) => amount.unit === NO_UNIT));
    this.hasSmallShape = units.hasFractions === true && bareRows > 0 && bareRows < rowsIn(written) / 2;
    this.marks = this.pollMarks();
    this.habits = new Habits(
      this.numerals.map(({ numeral, count }) => ({ numeral: this.settled(numeral), count })),
    );
    this.sizes = written.map(({ amount, count }) => {
      const value = amount.numeral ? sizeOf(this.settled(amount.numeral)) : amount.compound.value;
      return { size: Number(value), count, unit: amount.unit, shape: this.shapeOf(amount, value) };
    });
    this.unsaid = new UnsaidUnit(this.sizes, units, unitInHeader(sample.header, units));
  }

  pollMarks(): Poll {
    return pollDecimalMarks(this.numerals);
  }

  settled(numeral: Numeral): Numeral {
    return numeral.isAmbiguous ? settleDecimalMark(numeral, this.marks).numeral : numeral;
  }

  /** Of a value that names no unit. */
  shapeOf({ compound }: WrittenAmount, value: Decimal): string {
    if (compound) return CLOCK;
    return this.hasSmallShape && Math.abs(Number(value)) <= 1 ? SMALL : '';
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
