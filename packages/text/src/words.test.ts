import fc from 'fast-check';
import { expect, test } from 'vitest';
import { counted, figure, listed, percent, sureness } from './words';

test('a figure reads as Intl writes it', () => {
  const amounts = fc.oneof(
    fc.maxSafeInteger(),
    fc.integer().map((amount) => amount / 7),
  );
  fc.assert(
    fc.property(amounts, (amount) => figure(amount) === amount.toLocaleString('en')),
    { seed: 1 },
  );
});

test('a noun agrees with its number', () => {
  expect([0, 1, 1200].map((amount) => counted(amount, 'row'))).toEqual(['0 rows', '1 row', '1,200 rows']);
});

test.each([
  ['and', 'conjunction'],
  ['or', 'disjunction'],
])('a list with “%s” reads as Intl writes it', (word, type) => {
  for (const items of [[], ['a'], ['a', 'b'], ['a', 'b', 'c']])
    expect(listed(items, word)).toBe(new Intl.ListFormat('en-GB', { type }).format(items));
});

test.each([
  [11 / 12, '92%'],
  [1 / 3, '33%'],
  [57 / 200, '29%'],
  [0, '0%'],
  [1 / 1_000_000, '<1%'],
  [1 / 200, '1%'],
  [994 / 1000, '99%'],
  [999_999 / 1_000_000, '>99%'],
  [0.7 + 0.2 + 0.1, '100%'],
])('a share of %d reads %s', (share, text) => {
  expect(percent(share)).toBe(text);
});

test('a confidence never reads as more than it is', () => {
  expect([0.004, 0.29, 0.899, 0.9, 0.999].map(sureness)).toEqual(['<1%', '29%', '89%', '90%', '99%']);
});
