import { type Random, seededRandom } from '@emend/table';
import { anotherValue, anySlip, type Mistake, pick } from '../spoil';

const ONSETS = 'b br c ch d f g gr h j k l m n p r s sh st t v w'.split(' ');
const VOWELS = 'a a e e i o o u ai ea'.split(' ');
const CODAS = ['', '', '', ...'l m n r s t ck nd'.split(' ')];
const STREET_KINDS = ['Road', 'Street', 'Avenue', 'Lane', 'Close'];
const STATUSES = ['Delivered', 'Shipped', 'Paid', 'Returned', 'Cancelled'];
const FIRST_DAY = Date.UTC(2021, 0, 1);
const SPAN_MS = 4 * 365 * 24 * 3600 * 1000;

const digits = (count: number, random: Random) =>
  String(Math.floor(random() * 10 ** count)).padStart(count, '0');

/** A few items are common and most are rare, as names and best-sellers are. */
const skewed = <Item>(items: readonly Item[], random: Random): Item =>
  items[Math.floor(items.length * random() ** 2.5)];

function distinct(count: number, make: () => string): string[] {
  const made = new Set<string>();
  while (made.size < count) made.add(make());
  return [...made];
}

function name(random: Random): string {
  const syllable = () => pick(ONSETS, random) + pick(VOWELS, random) + pick(CODAS, random);
  const text = syllable() + syllable() + (random() < 0.3 ? syllable() : '');
  return text[0].toUpperCase() + text.slice(1);
}

const blank: Mistake = () => '';
const placeholder: Mistake = (_value, _other, random) => pick(['N/A', 'NULL', '?'], random);
const capitals: Mistake = (value) => value.toUpperCase();
const lowerCase: Mistake = (value) => value.toLowerCase();
const padded: Mistake = (value) => `${value} `;
const replacing =
  (pattern: RegExp, replacement: string): Mistake =>
  (value) =>
    value.replace(pattern, replacement);

/**
 * The first six are nearly unique. Each wrong cell has one of its column's mistakes, all equally likely. Slips and
 * blanks in the unique columns cannot be repaired from the table, and are there because real tables have them.
 */
export const ORDER_COLUMNS: readonly { name: string; mistakes: readonly Mistake[] }[] = [
  { name: 'Order', mistakes: [lowerCase, replacing(/-/, ''), blank] },
  { name: 'Customer', mistakes: [anySlip, capitals, replacing(/(.+) (.+)/, '$2, $1'), padded] },
  { name: 'E-mail', mistakes: [anySlip, replacing(/@/, ' at '), placeholder] },
  { name: 'Phone', mistakes: [replacing(/ /g, ''), replacing(/^0/, '+44 '), anySlip, blank] },
  { name: 'Street', mistakes: [anySlip, capitals, replacing(/ (\w)\w+(\w)$/, ' $1$2.')] },
  { name: 'Placed', mistakes: [replacing(/(\d+)-(\d+)-(\d+)/, '$3/$2/$1'), replacing(/ /, 'T'), blank] },
  { name: 'Postcode', mistakes: [anySlip, anotherValue, blank] },
  { name: 'City', mistakes: [anySlip, anotherValue, capitals, blank] },
  { name: 'Region', mistakes: [anySlip, anotherValue, placeholder] },
  { name: 'Product', mistakes: [anySlip, lowerCase, padded] },
  { name: 'Price', mistakes: [replacing(/\./, ','), replacing(/^/, '£'), anotherValue] },
  { name: 'Status', mistakes: [anySlip, lowerCase, blank] },
];

/** Makes right rows of invented orders. A postcode gives the city, a city the region, and a product the price. */
export function orderMaker(seed: number, block: number): (row: number) => string[] {
  const random = seededRandom(seed, 'orders', block);
  const names = (count: number) => distinct(count, () => name(random));
  const [firstNames, surnames, streets, regions] = [names(3000), names(60_000), names(20_000), names(40)];
  const hosts = names(200).map((host) => `${host.toLowerCase()}.example`);
  const cities = names(800).map((city) => [city, skewed(regions, random)]);
  const places = distinct(6000, () => digits(5, random)).map((code) => [code, ...skewed(cities, random)]);
  const [brands, goods] = [names(120), names(300)];
  const products = distinct(2000, () => `${skewed(brands, random)} ${pick(goods, random)}`).map((product) => [
    product,
    (2 + 400 * random() ** 3).toFixed(2),
  ]);
  return (row) => {
    const [first, last] = [skewed(firstNames, random), skewed(surnames, random)];
    const number = random() < 0.5 ? digits(2, random) : '';
    return [
      `ORD-${10_000_000 + row * 7 + Math.floor(random() * 7)}`,
      `${first} ${last}`,
      `${first}.${last}${number}@${skewed(hosts, random)}`.toLowerCase(),
      `07${digits(3, random)} ${digits(3, random)} ${digits(3, random)}`,
      `${1 + Math.floor(400 * random() ** 2)} ${skewed(streets, random)} ${skewed(STREET_KINDS, random)}`,
      new Date(FIRST_DAY + random() * SPAN_MS).toISOString().slice(0, 19).replace('T', ' '),
      ...skewed(places, random),
      ...skewed(products, random),
      skewed(STATUSES, random),
    ];
  };
}
