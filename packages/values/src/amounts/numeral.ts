import { narrow } from '../writing/narrow';
import { type Decimal, decimalOf, shift } from './decimal';

/** What marks a number as negative: before and after its currency or unit, and before and after its digits. */
export type Sign = readonly [outerStart: string, start: string, end: string, outerEnd: string];

export const MINUS: Sign = ['-', '', '', ''];

/** A number as it is written, with whatever stands around it. */
export interface Numeral {
  readonly prefix: string;
  readonly suffix: string;
  readonly minus: Sign | undefined;
  readonly hasPlus: boolean;
  readonly whole: string;
  readonly fraction: string;
  /** The decimal mark and the mark between thousands, each empty if there is none. */
  readonly point: string;
  readonly group: string;
  /** "1,234" may be a thousand or so, or one or so. It is given as the latter. */
  readonly isAmbiguous: boolean;
  /** A shorthand that no house style prints: "k", " million", "e-5", or the dash of "12.–". */
  readonly shorthand: string;
  readonly exponent: number;
}

export interface NumeralStyle {
  readonly point: string;
  readonly group: string;
  /** In threes, in threes only from five digits on, or in lakhs and crores. */
  readonly grouping: 'threes' | 'long' | 'indian';
  /** The fewest decimals. A number that needs more keeps them. */
  readonly decimals: number;
  readonly minus: Sign;
  readonly hasPlus: boolean;
  readonly prefix: string;
  readonly suffix: string;
}

const MAX_LENGTH = 60;
const FLOAT_DIGITS = 15;
const PLAIN = /^(-?)(0|[1-9]\d*)(?:([.,])(\d+))?$/;
const WRITTEN =
  /^([-+−–▲(]?)([^-+−–▲(\d.,' ]{1,4}(?:(?<=[A-Za-z])\.)? ?)?([-+−–(]?)(\d+(?:[.,'’ ]\d+)*|[.,]\d+)([eE][-+−]?\d{1,3}|[.,:/][-–—]{1,2})?([-−)]?)(.*?)([-−)]?)$/;
/** "6万4400" is 64400. */
const MYRIADS = /(\d+)万(\d,?\d{3}|\d{1,3})(?![\d千])/;
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])(?:\d{3}\2)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})(?:([.,])(\d+))?$/;
const UNGROUPED = /^(0|[1-9]\d*|)(?:([.,])(\d+))?$/;

const MULTIPLIERS: readonly (readonly [number, string])[] = [
  [3, 'k|K|[Tt]housand|Tsd\\.?|tys\\.?|mil|千'],
  [4, '万'],
  [5, '[Ll]akhs?|[Ll]acs?'],
  [
    6,
    'M|MM|mn|mln\\.?|[Mm]illi?on(?:s|en|es|er|i|e)?|[Mm]io\\.?|milh(?:ão|ões)|millón|miljoen|miljon(?:er)?',
  ],
  [7, '[Cc]rores?|[Cc]r'],
  [8, '億|亿'],
  [9, 'B|bn|[Bb]illions?|Mrd\\.?|[Mm]illiard(?:s|en?)?'],
  [12, 'tn|[Tt]rillions?'],
];
const MULTIPLIER = new RegExp(
  `^ ?(?:${MULTIPLIERS.map(([, words]) => `(${words})`).join('|')})(?=$| |[$€£円元])`,
);

function plain(isNegative: boolean, whole: string, point: string, fraction: string): Numeral {
  return {
    prefix: '',
    suffix: '',
    minus: isNegative ? MINUS : undefined,
    hasPlus: false,
    whole,
    fraction,
    point,
    group: '',
    isAmbiguous: fraction.length === 3 && whole.length <= 3 && whole > '0',
    shorthand: '',
    exponent: 0,
  };
}

function parseDigits(digits: string): Numeral | undefined {
  const ungrouped = UNGROUPED.exec(digits);
  if (ungrouped) return plain(false, ungrouped[1], ungrouped[2] ?? '', ungrouped[3] ?? '');
  const [, whole, group = ',', point = '', fraction = ''] = GROUPED.exec(digits) ?? [];
  if (whole === undefined || point === group) return undefined;
  return { ...plain(false, whole.replaceAll(group, ''), point, fraction), group };
}

const SIGNS = /^(?:[-−–▲+]|\(\))?$/;

/** Undefined for a zero-padded code, too. `isMultiplied` is whether "k" and the like stand for zeros. */
export function parseNumeral(text: string, isMultiplied = true): Numeral | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const simple = PLAIN.exec(text);
  if (simple) return plain(simple[1] !== '', simple[2], simple[3] ?? '', simple[4] ?? '');

  const match = WRITTEN.exec(
    narrow(text).replace(MYRIADS, (_, many, few) => many + few.replace(',', '').padStart(4, '0')),
  );
  if (!match) return undefined;
  const [, outerStart, prefix = '', start, digits, tail = '', end, rest, outerEnd] = match;
  const signs = outerStart + start + end + outerEnd;
  const numeral = SIGNS.test(signs) ? parseDigits(digits) : undefined;
  if (!numeral) return undefined;

  const isScientific = tail[0] === 'e' || tail[0] === 'E';
  const multiplier = isMultiplied && rest !== '' && tail === '' ? MULTIPLIER.exec(rest) : null;
  const power = multiplier ? MULTIPLIERS[multiplier.findLastIndex(Boolean) - 1][0] : 0;
  return {
    prefix,
    suffix: multiplier ? rest.slice(multiplier[0].length) : rest,
    minus: signs === '' || signs === '+' ? undefined : [outerStart, start, end, outerEnd],
    hasPlus: signs === '+',
    whole: numeral.whole,
    fraction: numeral.fraction,
    point: numeral.point,
    group: numeral.group,
    isAmbiguous: numeral.isAmbiguous && !isScientific,
    shorthand: multiplier?.[0] ?? tail,
    exponent: isScientific ? Number(tail.slice(1).replace('−', '-')) : power,
  };
}

/** The other reading of an ambiguous numeral: its mark parts thousands. */
export const asGrouped = (numeral: Numeral): Numeral => ({
  ...numeral,
  whole: numeral.whole + numeral.fraction,
  fraction: '',
  point: '',
  group: numeral.point,
});

/** Whether its last digits are the noise of binary arithmetic, as in 0.30000000000000004. */
export const isNoisy = ({ whole, fraction }: Numeral): boolean =>
  whole.length + fraction.length > FLOAT_DIGITS &&
  /(?:0{8}|9{8})\d\d?$/.test(fraction) &&
  String(Number(`${whole}.${fraction}`)) === `${whole}.${fraction}`;

export function sizeOf(numeral: Numeral): Decimal {
  const { minus, whole, fraction, exponent } = numeral;
  if (!isNoisy(numeral)) return decimalOf(minus !== undefined, whole, fraction, exponent);
  return shift(Number(`${minus ? '-' : ''}${whole}.${fraction}`).toPrecision(FLOAT_DIGITS - 2), exponent);
}

function grouped(whole: string, { group, grouping }: NumeralStyle): string {
  if (group === '' || whole.length < (grouping === 'long' ? 5 : 4)) return whole;
  const step = grouping === 'indian' ? 2 : 3;
  let text = whole.slice(-3);
  for (let end = whole.length - 3; end > 0; end -= step) {
    text = whole.slice(Math.max(0, end - step), end) + group + text;
  }
  return text;
}

export function printNumeral(value: Decimal, style: NumeralStyle, suffix = style.suffix): string {
  const { prefix, minus } = style;
  const isNegative = value[0] === '-';
  const point = value.indexOf('.');
  const whole = grouped(value.slice(isNegative ? 1 : 0, point < 0 ? undefined : point), style);
  const fraction = (point < 0 ? '' : value.slice(point + 1)).padEnd(style.decimals, '0');
  const digits = fraction === '' ? whole : whole + style.point + fraction;
  if (isNegative) return minus[0] + prefix + minus[1] + digits + minus[2] + suffix + minus[3];
  return (style.hasPlus && value !== '0' ? '+' : '') + prefix + digits + suffix;
}
