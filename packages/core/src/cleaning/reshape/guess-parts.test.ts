import { expect, test } from 'vitest';
import { countAtSeparator, countByPattern, guessSeparator } from './guess-parts';

test.each([
  [['Ash, Tom|Birch, Una', 'Cedar, Vi', 'Elm, Wyn'], '|'],
  [['Tom Ash', 'Una Birch', ...Array(9).fill('Vi Cedar'), 'Wyn Elm-Fir'], ' '],
  [['Leeds - north', 'Stoke-on-Trent - south'], ' - '],
  [[' ash ', 'birch'], ','],
  [[], ','],
])('the separator of %j', (values, separator) => {
  expect(guessSeparator(values)).toBe(separator);
});

test('there is a column for each part of the longest value, from 2 to 20', () => {
  expect(countAtSeparator(['a;b', 'a;;c;d', 'e'], ';')).toBe(4);
  expect(countAtSeparator([' a   b c '], ' ')).toBe(3);
  expect(countAtSeparator(['a'], ';')).toBe(2);
  expect(countAtSeparator(['a;'.repeat(50)], ';')).toBe(20);
});

test('a pattern has a part for each group, or else separates', () => {
  expect(countByPattern(['12 kg'], '(\\d+) (\\w+)(!?)')).toEqual({ partCount: 3, isCountFixed: true });
  expect(countByPattern(['a1b22c'], '\\d+')).toEqual({ partCount: 3, isCountFixed: false });
});
