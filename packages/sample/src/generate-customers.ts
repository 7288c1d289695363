import { seededRandom, type Table, TableBuilder } from '@emend/table';
import { MISTAKES, type Mistake } from './mistakes';
import { customerName, PLACES, pick } from './orders';

const HEADER = ['Customer', 'City', 'Country', 'Email', 'Payment terms', 'Credit limit'] as const;
const CUSTOMER_COUNT = 180;

const CUSTOMER_MISTAKES: Partial<
  Record<(typeof HEADER)[number], { share: number; kinds: readonly Mistake[] }>
> = {
  City: MISTAKES.City,
  Country: MISTAKES.Country,
  Email: { share: 0.06, kinds: [(email) => email.replace('@', ' at '), (email) => email.toUpperCase()] },
  'Payment terms': { share: 0.06, kinds: [(terms) => `Net ${Number.parseInt(terms, 10)}`] },
  'Credit limit': { share: 0.06, kinds: [(limit) => `${Number(limit) / 1000}k`] },
};

/** A register of invented customers, among them all of the sample's, with mistakes and as it should be. */
export function generateCustomers({ seed = 1 } = {}): { dirty: Table; clean: Table } {
  const dirty = new TableBuilder(HEADER);
  const clean = new TableBuilder(HEADER);
  const random = seededRandom(seed, 'customers');
  for (let number = 0; number < CUSTOMER_COUNT; number++) {
    const name = customerName(number);
    const row = [
      name,
      ...PLACES[number % PLACES.length],
      `accounts@${name.toLowerCase().replaceAll(' ', '-')}.example`,
      pick(['14 days', '30 days', '60 days'], random),
      pick(['2000', '5000', '10000', '25000'], random),
    ];
    clean.add(row);
    dirty.add(
      row.map((value, position) => {
        const mistakes = CUSTOMER_MISTAKES[HEADER[position]];
        return mistakes && random() < mistakes.share ? pick(mistakes.kinds, random)(value, random) : value;
      }),
    );
  }
  return { dirty: dirty.build(), clean: clean.build() };
}
