const CATEGORIES = [
  'Lu',
  'Ll',
  'Nd',
  'Zs',
  'Po',
  'Pd',
  'Ps',
  'Pe',
  'Pc',
  'Pi',
  'Pf',
  'Sm',
  'Sc',
  'Sk',
  'So',
  'Lt',
  'Lm',
  'Lo',
  'Mn',
  'Mc',
  'Me',
  'Nl',
  'No',
  'Zl',
  'Zp',
  'Cc',
  'Cf',
  'Cs',
  'Co',
  'Cn',
];
const CATEGORY = new RegExp(CATEGORIES.map((name) => `(\\p{${name}})`).join('|'), 'u');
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
