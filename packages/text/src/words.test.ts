import fc from 'fast-check';
import { expect, test } from 'vitest';
import { counted, figure, listed } from './words';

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
