import { isDigit, mix } from './traits';

const CATEGORIES =
  'Lu Ll Nd Zs Po Pd Ps Pe Pc Pi Pf Sm Sc Sk So Lt Lm Lo Mn Mc Me Nl No Zl Zp Cc Cf Cs Co Cn';
const CATEGORY = new RegExp(
  CATEGORIES.split(' ')
    .map((name) => `(\\p{${name}})`)
    .join('|'),
  'u',
);
const FIRST_SYMBOL = 65;

const symbolOf = (character: string) =>
  String.fromCharCode(FIRST_SYMBOL + (CATEGORY.exec(character)?.indexOf(character, 1) ?? 0));
const ASCII_SYMBOLS = Array.from({ length: 128 }, (_, unit) => symbolOf(String.fromCharCode(unit)));

/** One symbol for each character, standing for its Unicode general category. */
export function categoriesOf(value: string): string {
  let symbols = '';
  for (const character of value) symbols += ASCII_SYMBOLS[character.charCodeAt(0)] ?? symbolOf(character);
  return symbols;
}

/** Runs of digits, capitals and small letters become one symbol each: "Flat 12b" is "Aa 9a". */
export const outlineOf = (value: string): string =>
  value
    .replace(/[0-9]+/g, '9')
    .replace(/[A-Z]+/g, 'A')
    .replace(/[a-z]+/g, 'a');

/** The classes of character that come in runs. Any other character is a class of its own: its code. */
const DIGIT = 128;
const LOWER = 129;
const UPPER = 130;
const FOREIGN = 131;
const CLASSES = Uint8Array.from({ length: 128 }, (_, unit) => {
  if (isDigit(unit)) return DIGIT;
  if (unit >= 97 && unit <= 122) return LOWER;
  return unit >= 65 && unit <= 90 ? UPPER : unit;
});

/** Text with more runs than this is prose, whose exact shape says nothing. */
const MAX_RUNS = 16;
export const PROSE = 0;
/** Small enough for V8 to keep unboxed. */
const HASH_MASK = 0x3fffffff;

function hashRuns(text: string, withDigitCounts: boolean): number {
  let hash = 1;
  let runs = 0;
  let previous = -1;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const kind = unit < 128 ? CLASSES[unit] : FOREIGN;
    if (kind !== previous || kind < DIGIT) {
      if (++runs > MAX_RUNS) return PROSE;
      hash = mix(hash, withDigitCounts && unit === 48 ? unit : kind);
    } else if (withDigitCounts && kind === DIGIT) hash = mix(hash, kind);
    previous = kind;
  }
  return hash & HASH_MASK;
}

/** A hash of the runs of digits, small letters, capitals and non-ASCII: "Flat 12b" and "Room 3a" share a shape. */
export const shapeOf = (text: string): number => hashRuns(text, false);

/** The shape, with the length of each run of digits and whether it starts with 0. */
export const formOf = (text: string): number => hashRuns(text, true);

const MAX_SHAPE_LENGTH = 40;
const [CAPITAL, LETTER, NINE] = ['A', 'a', '9'].map((symbol) => symbol.charCodeAt(0));
const [OTHER, MARK] = [1, 2];
const KINDS = [
  [CAPITAL, /[\p{Lu}\p{Lt}]/u],
  [LETTER, /[\p{Ll}\p{Lm}\p{Lo}]/u],
  [NINE, /\p{Nd}/u],
  [MARK, /\p{M}/u],
] as const;

/** By code point, and 0 until it is first met. */
const kinds = new Uint8Array(0x110000);

function learnKind(point: number): number {
  kinds[point] = KINDS.find(([, pattern]) => pattern.test(String.fromCodePoint(point)))?.[0] ?? OTHER;
  return kinds[point];
}

/**
 * The shape that people filter by. `A` for a run of capitals, `a` for a run of other letters and `9` for each digit:
 * "Flat 12B" is "Aa 99A".
 */
export function visibleShapeOf(value: string): string {
  const symbols: number[] = [];
  for (let at = 0, run = 0; at < value.length && symbols.length <= MAX_SHAPE_LENGTH; at++) {
    const point = value.codePointAt(at) as number;
    if (point > 0xffff) at++;
    const kind = kinds[point] || learnKind(point);
    if (kind === run || (kind === MARK && run !== 0)) continue;
    run = kind === CAPITAL || kind === LETTER ? kind : 0;
    symbols.push(kind === OTHER || kind === MARK ? point : kind);
  }
  const shape = String.fromCodePoint(...symbols);
  return shape.length > MAX_SHAPE_LENGTH ? `${shape.slice(0, MAX_SHAPE_LENGTH).toWellFormed()}…` : shape;
}
