// Groups of well-kept columns. Every cell is right, and many look as if they were not.
import { pick } from '../spoil';
import type { Topic } from './country';
import { anyDay, between, fill, heavy, list, skewed, withRare } from './draw';
import { email, phone } from './kinds';
import { PADDED_DATE, printDate, printFixed, printNumber } from './print';

/** Names that differ by a letter, and contact details that not everyone gives. */
export const contact: Topic = (country, random) => ({
  'First name': withRare(country.givenNames, 2, random),
  'Last name': withRare(country.familyNames, 2, random),
  Email: random() < 0.96 ? email(country, random)[0] : '',
  Phone: random() < 0.55 ? phone(country, random)[0] : '',
});

export const address: Topic = ({ places }, random) => {
  const [City, Region, , postcode] = withRare(places, 2, random);
  return { City, Region, Postcode: fill(postcode, random) };
};

/** Totals add up, from figures that are mostly small or nothing. */
export const invoice: Topic = ({ locale }, random) => {
  const quantity = heavy(1, random);
  const price = skewed([10, 25, 12.5, 100, 15, 250, 19.9, 1000], random);
  const freight = random() < 0.9 ? 0 : heavy(2, random) * 10;
  return {
    Quantity: `${quantity}`,
    Price: printFixed(locale, price, 2),
    Freight: printFixed(locale, freight, 2),
    Total: printFixed(locale, quantity * price + freight, 2),
  };
};

const MARKETS = list(
  'US NA USD, DE EU EUR, GB EU GBP, AU OC AUD, BR SA BRL, CA NA CAD, AT EU EUR, NA AF NAD',
);

/** A few customers pay in dollars wherever they are. `NA` is both North America and Namibia. */
export const payment: Topic = ({ locale }, random) => {
  const [Market, Continent, usual] = withRare(MARKETS, 2, random).split(' ');
  const currency = random() < 0.05 ? 'USD' : usual;
  const Paid = printNumber(locale, heavy(4, random) * 5, { style: 'currency', currency });
  return { Market, Continent, Currency: currency, Paid };
};

/** One answer decides whether the next are asked, and any may be skipped. */
export const survey: Topic = ({ truth: [yes, no] }, random) => {
  const hasPet = random() < 0.7;
  const answer = (text: string, isAsked = true) => (isAsked && random() < 0.95 ? text : '');
  return {
    'Any pets?': hasPet ? yes : no,
    'Which?': answer(withRare(list('dog, cat, fish, horse, rat, hog, finch'), 3, random), hasPet),
    'How many?': answer(`${random() < 0.85 ? 1 : heavy(2, random)}`, hasPet),
    'Would recommend': answer(random() < 0.93 ? yes : no),
  };
};

export const weather: Topic = ({ locale }, random) => {
  const isWet = random() < 0.3;
  const sky = withRare(list(isWet ? 'rain, drizzle, snow, hail' : 'sun, cloud, fog, haze'), 2, random);
  const low = between(-40, 190, random) / 10;
  return {
    Day: printDate(locale, anyDay(random), PADDED_DATE),
    Sky: sky,
    'Rain (mm)': printFixed(locale, isWet ? heavy(3, random) / 10 : 0, 1),
    Low: printFixed(locale, low, 1),
    High: printFixed(locale, low + between(10, 120, random) / 10, 1),
  };
};

const PRODUCTS = list(
  'Cable 2 m/Electrical, Paper A4/Stationery, Plate/Kitchen, Batteries AA/Electrical, Blender/Kitchen, ' +
    'Notebook/Stationery, Batteries AAA/Electrical, Cable 3 m/Electrical, Paper A3/Stationery, Slate/Stationery',
);

export const product: Topic = (_, random) => {
  const [Product, Aisle] = withRare(PRODUCTS, 3, random).split('/');
  return { Product, Aisle, Size: withRare(list('M, L, S, XL, XS, XXL'), 2, random) };
};

/** Most of a team share a site and a manager, but not all. */
export const staff: Topic = ({ trades, places, familyNames }, random) => {
  const team = between(0, trades.length - 1, random);
  const mostly = (share: number) => (random() < share ? team : between(0, trades.length - 1, random));
  return {
    Team: trades[team],
    Site: places[mostly(0.94)][0],
    Manager: familyNames[mostly(0.85)],
    Grade: withRare(list('Analyst II, Analyst I, Associate, Intern, Analyst III, Interim'), 2, random),
  };
};

const SUBJECTS = list('The parcel, Our order, The invoice, A spare part, My refund, The 2nd box');
const EVENTS = list('came late, was fine, never arrived, went to no. #, took # days, was left "next door"');
const ENDINGS = [
  '',
  '.',
  '.',
  '!',
  ' - please call',
  ', thanks',
  ' (ref. @@-###)',
  '. Will try again in May.',
];

/** Free text, which most rows lack. */
export const remark: Topic = (_, random) => {
  const text = `${pick(SUBJECTS, random)} ${pick(EVENTS, random)}${pick(ENDINGS, random)}`;
  return { Remark: random() < 0.25 ? fill(text, random) : '' };
};
