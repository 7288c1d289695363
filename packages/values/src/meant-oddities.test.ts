import { expect, test } from 'vitest';
import { inferType } from './infer-type';
import { openColumn, sampleOfTexts, verdictOn } from './testing/open-column';

const PEOPLE =
  'Ada Lovelace | John Smith | Mary Jones | David Brown | Sarah Miller | Peter Wilson | Emma Davis';
const INVERTED = 'Lovelace, Ada | Smith, John | Jones, Mary | Brown, David | Miller, Sarah | Wilson, Peter';

// A verdict that ends in " ?" is only suggested.
test.each([
  ['a version', '1.1 | 1.2 | 1.9 | 2.3 | 1.11 | 1.12', '1.10', '1.10'],
  ['pence', '£12.5 | £9.75 | £11 | £13.25 | £8', '£14.50', '£14.50'],
  ['an amount with no decimals', '12.50 | 9.75 | 11.00 | 13.25 | 8.10', '665', '665.00 ?'],
  ['a lone unit', '3 | 5 | 1 | 4 | 6 | 2', '2 kg', '2 ?'],
  ['a size', '32 | 34 | 36 | 38 | 40', '34F', '34 ?'],
  ['a plus', '4.2 | 11.5 | 0.8 | 18.3 | 7.7', '+1.9', '+1.9'],
  ['a screen', '720 | 1080 | 1440 | 2160', '4K', '4000 ?'],
  ['an id', '2104 | 31377 | 1250 | 98120', '21E4', '210000 ?'],
  ['a bound', '2.5 | 37.8 | 9.5 | 7.2', '<0.5', '<0.5'],
  ['a megavolt', '5 mV | 12 mV | 3 mV | 8 mV | 7 mV | 9 mV', '2 MV', null],
  ['decimal hours', '8:00 | 7:30 | 6:30 | 5:30 | 4:00', '7.25', '7:25 ?'],
  [
    'a date in a column whose order is open',
    '05/02/2023 | 04/10/2023 | 03/08/2023',
    '2023-04-05',
    '05/04/2023 ?',
  ],
  ['a rate', '1.920 | 1.476 | 2.989 | 0.904 | 0.875 | 0.768', '1,250', expect.stringMatching(/^1\.250|\?$/)],
  ['a firm among people', PEOPLE, 'Acme, Inc.', 'Inc. Acme ?'],
  ['a body among people', INVERTED, 'European Commission', 'Commission, European ?'],
])('writes no change to %s', async (_, usual, odd, verdict) => {
  const format = await openColumn([...usual.split(' | '), ...usual.split(' | '), odd], { header: 'Author' });
  expect(verdictOn(format, odd)).toEqual(verdict);
});

test('drops the zeros of whole numbers', async () => {
  expect(verdictOn(await openColumn(['200', '250', '300', '15', '400.0']), '400.0')).toBe('400');
});

test('takes no krona for another', async () => {
  const format = await openColumn([...Array(30).fill('40 kr'), '50 SEK', '60 NOK']);
  expect(verdictOn(format, '50 SEK')).toBe('50 SEK');
});

test('takes addresses for no numbers', async () => {
  const addresses = Array.from({ length: 40 }, (_, at) => `192.168.${100 + at}.${at % 8 ? 200 : 7}`);
  expect(await inferType(sampleOfTexts(addresses))).toBe('text');
});

// The sample of a long column may lack its few large values.
test.each([
  ['lakhs', '1,250 | 34,500 | 980 | 72,000', '1,41,800'],
  ['thousands that only long numbers set apart', '1250,00 | 3450,50 | 980,25 | 72,00', '13.000,00'],
])('keeps %s, where the sample fits two styles equally', async (_, usual, unseen) => {
  expect(verdictOn(await openColumn(usual.split(' | ')), unseen)).toBe(unseen);
});

test('keeps the only spelling that a column has for a canton', async () => {
  const counts = { Zürich: 40, Aargau: 20, 'St. Gallen': 15, Zug: 12, Bern: 11, Graubünden: 1 };
  const cantons = Object.entries(counts).flatMap(([name, count]) => Array(count).fill(name));
  const format = await openColumn(cantons, { header: 'Canton' });
  expect(['Bern', 'Graubünden'].map((name) => verdictOn(format, name))).toEqual(['Bern', 'Graubünden']);
});
