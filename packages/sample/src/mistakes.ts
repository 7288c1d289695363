import type { Random } from '@emend/table';
import { type Heading, PLACES, PRODUCTS, pick } from './orders';

/** Turns a right value into a wrong one. */
export type Mistake = (value: string, random: Random) => string;

/** Drops, doubles or swaps a letter inside a word. */
const typo: Mistake = (value, random) => {
  const { index } = pick([...value.matchAll(/([a-z])(?!\1)(?=[a-z])/g)], random);
  const [letter, next] = value.slice(index);
  return (
    value.slice(0, index) +
    pick([next, letter + letter + next, next + letter], random) +
    value.slice(index + 2)
  );
};

const anotherOf =
  (choices: readonly string[]): Mistake =>
  (value, random) =>
    pick(
      choices.filter((choice) => choice !== value),
      random,
    );

const missing: Mistake = (_, random) => pick(['', 'N/A'], random);
const upperCase: Mistake = (value) => value.toUpperCase();
const lowerCase: Mistake = (value) => value.toLowerCase();
const straySpace: Mistake = (value) => `${value} `;
const dayFirst: Mistake = (value) => value.split('-').reverse().join('/');
const withUnit: Mistake = (value) => `${value} pcs`;
const withCurrency: Mistake = (value) => `€${value}`;
const wrongCountry = anotherOf(PLACES.map(([, country]) => country));
const wrongCategory = anotherOf(PRODUCTS.map(([, category]) => category));

/**
 * The share of each column that is wrong, and how. Each mistake can be seen in its own row, and put right by
 * common sense or from rows like it. So a city is never swapped for another, and a quantity never lost.
 */
export const MISTAKES: Partial<Record<Heading, { share: number; kinds: readonly Mistake[] }>> = {
  Date: { share: 0.06, kinds: [dayFirst] },
  Customer: { share: 0.06, kinds: [typo, upperCase] },
  City: { share: 0.07, kinds: [typo, missing] },
  Country: { share: 0.08, kinds: [wrongCountry, missing] },
  Product: { share: 0.06, kinds: [typo, straySpace] },
  Category: { share: 0.07, kinds: [wrongCategory, lowerCase] },
  Quantity: { share: 0.06, kinds: [withUnit] },
  'Unit price': { share: 0.07, kinds: [withCurrency] },
};
