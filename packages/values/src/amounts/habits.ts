import { rowsIn, tallyOf } from '../evidence/tally';
import { memo } from '../memo';
import { isNoisy, MINUS, type Numeral, type NumeralStyle, type Sign, sizeOf } from './numeral';

/** Where fewer rows than this share a number of decimals, or they have more than a few, zeros tell precision. */
const MIN_FIXED_SHARE = 0.6;
const MAX_FIXED_DECIMALS = 3;

const distinct = <Item>(items: readonly Item[]) => [...new Set(items)];
const isLarge = ({ whole, exponent }: Numeral) => whole.length + exponent > 3;
const isScientific = ({ shorthand }: Numeral) => /^e/i.test(shorthand);

/** Ways of writing that no style prints: whether a numeral has one, and whether it could have. */
const QUIRKS: readonly (readonly [
  has: (numeral: Numeral) => boolean,
  could: (numeral: Numeral) => boolean,
])[] = [
  [(numeral) => numeral.exponent > 0 && !isScientific(numeral), isLarge],
  [isScientific, () => true],
  [({ shorthand }) => /[-–—]$/.test(shorthand), ({ fraction }) => Number(fraction) === 0],
  [({ whole }) => whole === '', ({ whole }) => whole === '0'],
];

/** Programs print very small and very large numbers so, among plain ones. */
const isExtreme = (numeral: Numeral) =>
  isScientific(numeral) && (numeral.exponent < -3 || numeral.exponent > 10);

/** A kind of difference from the house style that may be no error. */
export type Licence =
  'zeros' | 'plus' | 'point' | 'unit' | 'grouping' | 'plural' | 'printout' | `quirk ${number}`;

/** How a column writes its numbers, which tells what one number leaves open about its style. */
export class Habits {
  private readonly points: readonly string[];
  private readonly groups: readonly string[];
  private readonly signs: readonly Sign[];
  private readonly hasPlus: boolean;
  private readonly decimals: number;
  /** Whether the column allows a kind of difference. */
  readonly allows: (licence: Licence) => boolean;

  constructor(
    numerals: readonly { numeral: Numeral; count: number }[],
    doUnitsGoBySize: () => boolean,
    isMessy: boolean,
  ) {
    const commonest = (keyOf: (numeral: Numeral) => string | undefined) =>
      tallyOf(numerals, ({ numeral }) => keyOf(numeral) || undefined).ranked.map(([key]) => key);
    const rowsWhere = (test: (numeral: Numeral) => boolean) =>
      rowsIn(numerals.filter(({ numeral }) => test(numeral)));
    this.points = commonest(({ point }) => point);
    this.groups = commonest(({ group }) => group);
    this.signs = commonest(({ minus }) => minus?.join('|')).map((key) => key.split('|') as unknown as Sign);
    this.hasPlus = numerals.some(({ numeral }) => numeral.hasPlus);
    const [[decimals, rows] = [0, 0]] = tallyOf(numerals, ({ numeral }) => numeral.fraction.length).ranked;
    const isFixed = rows >= MIN_FIXED_SHARE * rowsIn(numerals) && decimals <= MAX_FIXED_DECIMALS;
    this.decimals = isFixed && numerals.some(({ numeral }) => numeral.fraction.endsWith('0')) ? decimals : 0;

    this.allows = memo((licence: Licence) => {
      if (licence === 'zeros') return !isFixed;
      if (licence === 'plus') return !isMessy;
      if (licence === 'unit') return doUnitsGoBySize();
      if (licence === 'point') return this.points.length === 0;
      if (licence === 'grouping') return rowsWhere(isLarge) === 0;
      if (licence === 'plural' || licence === 'printout') return true;
      const [has, could] = QUIRKS[Number(licence.slice(-1))];
      return (
        rowsWhere(has) >
        Math.max(
          1,
          rowsWhere((numeral) => !has(numeral) && could(numeral)),
        )
      );
    });
  }

  /** Every style that may print a numeral, and some that do not. The plainest are first. */
  stylesFor(numeral: Numeral): NumeralStyle[] {
    const { prefix, suffix, whole, fraction } = numeral;
    const otherPoint = numeral.group === '.' || this.groups[0] === '.' ? ',' : '.';
    const points = numeral.point ? [numeral.point] : distinct([...this.points, otherPoint]);
    const groups = numeral.group ? [numeral.group] : whole.length > 4 ? [''] : ['', ...this.groups];
    const counts = distinct(
      [this.decimals, fraction.length, 0, 1].filter((count) => count <= fraction.length),
    );
    const decimalCounts = this.decimals === 0 && !fraction.endsWith('0') ? distinct([0, ...counts]) : counts;
    const signs = numeral.minus ? [numeral.minus] : this.signs.length > 0 ? this.signs : [MINUS];
    const pluses = numeral.hasPlus ? [true] : this.hasPlus ? [false, true] : [false];

    const styles: NumeralStyle[] = [];
    for (const point of points) {
      for (const group of groups.filter((group) => group !== point)) {
        const other = group === ',' ? 'indian' : 'long';
        for (const grouping of group === '' ? (['threes'] as const) : (['threes', other] as const)) {
          for (const decimals of decimalCounts) {
            for (const minus of signs) {
              for (const hasPlus of pluses) {
                styles.push({ point, group, grouping, decimals, minus, hasPlus, prefix, suffix });
              }
            }
          }
        }
      }
    }
    return styles;
  }
}

/** The kind of the one difference between two ways of writing a number, if it is of a kind that may be no error. */
export function licenceFor(before: Numeral, after: Numeral): Licence | undefined {
  if (before.prefix !== after.prefix) return undefined;
  if (sizeOf(before) !== sizeOf(after)) return before.suffix && after.suffix ? 'unit' : undefined;
  if (before.suffix !== after.suffix) {
    const isPlural = before.suffix.replace(/e?s$/, '') === after.suffix.replace(/e?s$/, '');
    return isPlural && sizeOf(before) === '1' ? 'plural' : undefined;
  }
  if (isExtreme(before) || isNoisy(before)) return 'printout';
  const quirk = QUIRKS.findIndex(([has]) => has(before));
  if (quirk >= 0) return `quirk ${quirk}`;
  if (before.minus?.join() !== after.minus?.join()) return undefined;
  if (before.hasPlus !== after.hasPlus) return before.hasPlus ? 'plus' : undefined;
  if (before.point !== after.point && before.point !== '' && after.point !== '') return 'point';
  if (before.group === after.group) return before.fraction === after.fraction ? undefined : 'zeros';
  return before.fraction === after.fraction ? 'grouping' : undefined;
}
