import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldLetters, unaccented, variantKey, wordsOf } from './variants';

test.each([
  ['PLAIN text', 'plain text'],
  ['Łódź', 'lodz'],
  ['Straße', 'strasse'],
  ['İSTANBUL', 'istanbul'],
  ['Ærø', 'aero'],
  ['Αθήνα', 'αθηνα'],
  ['Ｔｏｋｙｏ', 'tokyo'],
])('%s folds to %s', (text, folded) => {
  expect(foldLetters(text)).toBe(folded);
});

test('taking accents off keeps case and strokes', () => {
  expect(unaccented('Łódź, Kyōto')).toBe('Łodz, Kyoto');
});

test.each([
  ["O'Neil & Sons, Ltd.", ['oneil', 'and', 'sons', 'ltd']],
  ['-1.5 kg', ['-1.5', 'kg']],
  ['B-52', ['b', '52']],
  ['C#', ['c', '#']],
  ['(...)', []],
])('the words of %s', (text, words) => {
  expect(wordsOf(text)).toEqual(words);
});

test.each([
  ['Red Oak', ' red-oak.'],
  ['Red Oak', 'RedOak'],
  ['Brasília', 'BRASI\u0301LIA'],
  ['St. John’s', "st john's"],
  ['R&D', 'r and d'],
])('%s and %s are variants', (a, b) => {
  expect(variantKey(a)).toBe(variantKey(b));
});

test.each([
  ['A', 'A-'],
  ['C', 'C++'],
  ['5', '5%'],
  ['5', '-5'],
  ['5', '.5'],
  ['$5', '€5'],
  ['1.5', '15'],
  ['1, 23', '12, 3'],
  ['かき', 'かぎ'],
  ['कल', 'कुल'],
  ['غرفة ١', 'غرفة ٢'],
  ['कक्ष १', 'कक्ष २'],
])('%s and %s are different values', (a, b) => {
  expect(variantKey(a)).not.toBe(variantKey(b));
});

test('plain words have the key that they have with a stray space', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'aB12  ') }), (text) => {
    expect(variantKey(text)).toBe(variantKey(`${text} `));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
