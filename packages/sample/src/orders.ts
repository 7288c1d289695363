import type { Random } from '@emend/table';

export const HEADER = [
  'Order',
  'Date',
  'Customer',
  'City',
  'Country',
  'Product',
  'Category',
  'Quantity',
  'Unit price',
] as const;

export type Heading = (typeof HEADER)[number];
export type Order = Record<Heading, string>;

/** Cities whose country anyone knows. */
export const PLACES = [
  ['London', 'United Kingdom'],
  ['Manchester', 'United Kingdom'],
  ['Paris', 'France'],
  ['Marseille', 'France'],
  ['Berlin', 'Germany'],
  ['Hamburg', 'Germany'],
  ['Madrid', 'Spain'],
  ['Barcelona', 'Spain'],
  ['Rome', 'Italy'],
  ['Milan', 'Italy'],
  ['Amsterdam', 'Netherlands'],
  ['Dublin', 'Ireland'],
] as const;

export const PRODUCTS = [
  ['Office chair', 'Furniture', '149.00'],
  ['Standing desk', 'Furniture', '420.00'],
  ['Bookcase', 'Furniture', '89.50'],
  ['Filing cabinet', 'Furniture', '112.00'],
  ['Notebook', 'Stationery', '3.20'],
  ['Stapler', 'Stationery', '7.90'],
  ['Printer paper', 'Stationery', '5.45'],
  ['Fountain pen', 'Stationery', '24.00'],
  ['Keyboard', 'Electronics', '45.99'],
  ['Monitor', 'Electronics', '219.00'],
  ['Headphones', 'Electronics', '64.50'],
  ['Webcam', 'Electronics', '38.75'],
  ['Kettle', 'Kitchen', '27.95'],
  ['Coffee beans', 'Kitchen', '14.60'],
  ['Teapot', 'Kitchen', '18.25'],
  ['Water jug', 'Kitchen', '9.80'],
] as const;

// Customers are invented, from plain words, so that a typo in a name shows.
const ADJECTIVES = [
  'Amber',
  'Copper',
  'Silver',
  'Velvet',
  'Scarlet',
  'Marble',
  'Golden',
  'Misty',
  'Indigo',
  'Quiet',
  'Little',
];
const ANIMALS = [
  'Otter',
  'Heron',
  'Badger',
  'Walrus',
  'Magpie',
  'Lobster',
  'Beetle',
  'Falcon',
  'Rabbit',
  'Salmon',
  'Turtle',
  'Weasel',
  'Donkey',
];
const TRADES = ['Bakery', 'Studio', 'Books', 'Travel', 'Dental', 'Motors', 'Hotels'];
const NAME_COUNT = ADJECTIVES.length * ANIMALS.length * TRADES.length;
/** Enough that other rows always show what a customer's cells should hold. */
const ORDERS_PER_CUSTOMER = 40;

const FIRST_ORDER = 10_001;
const FIRST_DAY_MS = Date.UTC(2025, 0, 1);
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

export const pick = <Item>(items: readonly Item[], random: Random): Item =>
  items[Math.floor(random() * items.length)];

/** The lists' lengths share no factor, so each number below their product gets a name of its own. */
export const customerName = (number: number) =>
  [ADJECTIVES, ANIMALS, TRADES].map((words) => words[number % words.length]).join(' ');

/** A year of faultless orders, oldest first. */
export function* generateOrders(count: number, random: Random): Iterable<Order> {
  const customerCount = Math.min(NAME_COUNT, Math.ceil(count / ORDERS_PER_CUSTOMER));
  const customers = Array.from({ length: customerCount }, (_, number) => ({
    name: customerName(number),
    place: PLACES[number % PLACES.length],
  }));
  for (let index = 0; index < count; index++) {
    const { name, place } = pick(customers, random);
    const [product, category, price] = pick(PRODUCTS, random);
    yield {
      Order: `SO-${FIRST_ORDER + index}`,
      Date: new Date(FIRST_DAY_MS + (YEAR_MS * index) / count).toISOString().slice(0, 10),
      Customer: name,
      City: place[0],
      Country: place[1],
      Product: product,
      Category: category,
      Quantity: String(1 + Math.floor(random() ** 2 * 12)),
      'Unit price': price,
    };
  }
}
