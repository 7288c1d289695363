import { eitherDoubt, REAL_DOUBT } from '../evidence/doubt';
import type { Poll } from '../evidence/poll';
import { tallyOf } from '../evidence/tally';
import { memo, memoLast } from '../memo';
import type { Sample } from '../sample';
import type { Correction, Notation, Reading } from '../value-type';
import { type Amount, AmountColumn, isSame, SMALL } from './amount-column';
import { type CompoundStyle, compoundStyles, inSeconds, printCompound } from './compound';
import { type Decimal, decimalsIn, rounded } from './decimal';
import { optionFor, settleDecimalMark, shapeOf } from './decimal-mark';
import { type Licence, licenceFor } from './habits';
import { type Lessons, learn } from './lessons';
import { Magnitudes } from './magnitudes';
import { type NumeralStyle, printNumeral, sizeOf } from './numeral';
import { PRESUMED } from './presumptions';
import { inflect, NO_UNIT, roughly, type Units } from './units';
import type { Sized } from './unsaid-unit';
import { dressOf, valuesOf, type WrittenAmount } from './written-amount';

type AmountStyle = (NumeralStyle & { readonly unit: string }) | CompoundStyle;

/** A converted or multiplied amount that is this many times beyond the others was probably meant otherwise. */
const MAX_STRETCH = 20;
const IMPLAUSIBLE = 0.6;
/** The doubt of a conversion that had to be rounded. */
const ROUNDED = 0.15;
const BOUND = /^(?:[<>]=?|[≤≥]) ?/;

class AmountNotation implements Notation<Amount, AmountStyle> {
  private readonly marks: Poll;
  private readonly unitOfShape: (shape: string) => { unit: string; doubt: number };
  /** The unit that most rows are in and, if they do not name it, their shape and the doubt of it. */
  private readonly main: { unit: string; shape?: string; doubt: number };
  private peers?: { magnitudes: Magnitudes; decimals: number };

  constructor(
    private readonly column: AmountColumn,
    private readonly lessons: Lessons,
  ) {
    this.unitOfShape = column.unsaid.settle(lessons.units);
    const commonest =
      tallyOf(column.sizes, ({ unit, shape }) => (unit === NO_UNIT ? shape : `=${unit}`)).top() ?? '';
    this.main = commonest.startsWith('=')
      ? { unit: commonest.slice(1), doubt: 0 }
      : { ...this.unitOfShape(commonest), shape: commonest };

    const converted = column.written.filter(
      ({ amount }) =>
        amount.numeral?.isAmbiguous && amount.unit !== NO_UNIT && amount.unit !== this.main.unit,
    );
    this.marks = converted.length + lessons.decimalMarks.length > 0 ? column.pollMarks() : column.marks;
    for (const { amount, count } of converted) this.voteBySize(amount, count);
    for (const [shape, option] of lessons.decimalMarks) this.marks.overrule(shape, option);
  }

  /** The rows that are in the main unit. */
  private getPeers() {
    if (!this.peers) {
      const { main, column } = this;
      const isPeer = ({ unit, shape }: Sized) =>
        unit === NO_UNIT ? shape === main.shape : unit === main.unit;
      const peers = column.sizes.filter(
        (size, at) => isPeer(size) && !column.written[at].amount.numeral?.exponent,
      );
      const decimals = Math.max(0, ...peers.map(({ size }) => decimalsIn(String(size))));
      this.peers = { magnitudes: new Magnitudes(peers), decimals };
    }
    return this.peers;
  }

  private fits(value: Decimal, unit: string, stretch: number): boolean {
    const size = roughly(this.column.units, Number(value), unit, this.main.unit);
    return Number.isNaN(size) || this.getPeers().magnitudes.admits(size, stretch);
  }

  /** "4,625 kg" has decimals among a few thousand grams. */
  private voteBySize(amount: WrittenAmount, count: number): void {
    const [asDecimals, asThousands] = valuesOf(amount).map(({ value }) => this.fits(value, amount.unit, 2));
    if (amount.numeral && asDecimals !== asThousands) {
      this.marks.vote(shapeOf(amount.numeral), optionFor(amount.numeral, asDecimals), count);
    }
  }

  /** An amount in the main unit, to the column's decimals, if it needs more and they would tell no more. */
  private roundedOff(amount: Amount): Amount | undefined {
    const { column, main } = this;
    const { decimals } = this.getPeers();
    const exact = column.convert(amount.value, amount.unit, main.unit);
    if (exact !== undefined && decimalsIn(exact) <= decimals) return undefined;
    const size = roughly(column.units, Number(amount.value), amount.unit, main.unit);
    const isDecimal = Number.isInteger(Math.log10(Number(column.convert('1', amount.unit, main.unit))));
    if (!Number.isFinite(size) || isDecimal) return undefined;
    const short = { value: rounded(size, decimals), unit: main.unit };
    return isSame(column, amount, short) ? short : undefined;
  }

  read(text: string): Reading<Amount> | undefined {
    const { column, main } = this;
    const written = column.parse(text);
    if (!written) return this.readBound(text);
    let { numeral, unit } = written;
    let doubt = 0;
    if (numeral?.isAmbiguous) ({ numeral, doubt } = settleDecimalMark(numeral, this.marks));
    const value = numeral ? sizeOf(numeral) : (written.compound?.value ?? '');
    const shape = unit === NO_UNIT ? column.shapeOf(written, value) : undefined;
    if (shape !== undefined) {
      const settled = this.unitOfShape(shape);
      unit = settled.unit;
      if (shape !== main.shape) doubt = eitherDoubt(doubt, settled.doubt);
    }
    if (shape !== main.shape) doubt = eitherDoubt(doubt, main.doubt);
    // Among both fractions and percentages, a bare 1 is either.
    if (value === '1' && column.units.hasFractions && shape === SMALL && shape !== main.shape)
      doubt = eitherDoubt(doubt, REAL_DOUBT);
    if (written.numeral?.isAmbiguous && this.isOutsized(written, value, unit))
      doubt = eitherDoubt(doubt, IMPLAUSIBLE);

    const meaning = { value, unit };
    const isPlain = unit === main.unit && !numeral?.exponent;
    if (isPlain && written.mark === '' && shape === main.shape) return { meaning, doubt };
    const short = unit === main.unit ? undefined : this.roundedOff(meaning);
    if (!this.lessons.confirmed.includes(dressOf(written))) {
      doubt = eitherDoubt(doubt, short ? ROUNDED : (column.units.doubtOf?.(written.mark.trim()) ?? 0));
      doubt = eitherDoubt(
        doubt,
        column.presumptions.doubtOf(written, main.shape === undefined ? undefined : main.unit),
      );
      const isDressedAlike = isPlain && shape === main.shape;
      if (!isDressedAlike && !this.fits(value, unit, MAX_STRETCH)) doubt = eitherDoubt(doubt, IMPLAUSIBLE);
    }
    return { meaning: short ?? meaning, doubt };
  }

  /** "<0.5" is a result too. It has no unit in common with any style, and so stays as it is. */
  private readBound(text: string): Reading<Amount> | undefined {
    const [sign] = BOUND.exec(text) ?? [];
    const { numeral } = (sign && this.column.parse(text.slice(sign.length))) || {};
    return sign && numeral ? { meaning: { value: sizeOf(numeral), unit: sign } } : undefined;
  }

  /** Whether "1,250" was read as a thousand times the numbers that are written otherwise, and its other reading fits them. */
  private isOutsized({ numeral }: WrittenAmount, value: Decimal, unit: string): boolean {
    if (!numeral || unit !== this.main.unit || value === sizeOf(numeral)) return false;
    const others = this.sizesWithout(numeral.point);
    return !others.admits(Number(value), MAX_STRETCH) && others.admits(Number(sizeOf(numeral)), 1);
  }

  private readonly sizesWithout = memo((mark: string) => {
    const { sizes, written } = this.column;
    return new Magnitudes(
      sizes.filter(
        (_, at) => ![written[at].amount.numeral?.point, written[at].amount.numeral?.group].includes(mark),
      ),
    );
  });

  stylesOf(text: string): AmountStyle[] {
    const { column } = this;
    const written = column.parse(text);
    if (!written) return [];
    const { numeral, compound } = written;
    const unitOf = (value: Decimal) => written.unit || this.unitOfShape(column.shapeOf(written, value)).unit;
    if (compound) {
      const unit = unitOf(compound.value);
      const styles = compoundStyles(compound.isAmbiguous && unit === 's' ? inSeconds(compound) : compound);
      return styles.filter((style) => this.write(compound.value, unit, style) === text);
    }
    const meant = numeral.isAmbiguous ? settleDecimalMark(numeral, this.marks).numeral : numeral;
    const value = sizeOf(meant);
    const unit = unitOf(value);
    const styles = column.habits.stylesFor(meant).map((style) => ({ ...style, unit }));
    // A shorthand has no style of its own, but its column needs one.
    if (meant.shorthand !== '' || meant.whole === '') return styles;
    return styles.filter((style) => printNumeral(value, style) === text);
  }

  private write(value: Decimal, unit: string, style: AmountStyle): string | undefined {
    const { convert } = this.column;
    if ('parts' in style) return printCompound(value, unit, style, convert);
    const converted = convert(value, unit, style.unit);
    return converted && printNumeral(converted, style, inflect(style.suffix, converted));
  }

  print({ value, unit }: Amount, style: AmountStyle): string | undefined {
    return this.write(value, unit, style);
  }

  private licenceBetween(text: string, restyled: string): Licence | undefined {
    const [before, after] = [text, restyled].map((each) => {
      const numeral = this.column.parse(each)?.numeral;
      return numeral?.isAmbiguous ? settleDecimalMark(numeral, this.marks).numeral : numeral;
    });
    const licence = before && after && licenceFor(before, after);
    return licence && !this.lessons.revoked.includes(licence) ? licence : undefined;
  }

  doubtOf(text: string, restyled: string): number {
    const { unsaid, habits, presumptions } = this.column;
    if (unsaid.isMixed) return 1;
    const licence = this.licenceBetween(text, restyled);
    if (licence === undefined) return 0;
    if (habits.allows(licence)) return 1;
    // Last zeros tell version 1.10 from 1.1, and pence from pounds. To add them says less, but yen have none.
    if (licence !== 'zeros' || presumptions.isMessy || presumptions.areAllWhole) return 0;
    return restyled.length < text.length && /\d$/.test(text) ? 1 : PRESUMED;
  }

  measure({ value, unit }: Amount): number {
    const { units, unsaid } = this.column;
    return unsaid.isMixed ? Number(value) : roughly(units, Number(value), unit, this.main.unit);
  }
}

/** The notation of a column of numbers that may have units, given its labelled cells. */
export function openAmounts(sample: Sample, units: Units): (corrections: readonly Correction[]) => Notation {
  const column = new AmountColumn(sample, units);
  const notationOf = memoLast((lessons: Lessons) => new AmountNotation(column, lessons));
  return (corrections) => notationOf(learn(column, corrections));
}
