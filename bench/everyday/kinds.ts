// Kinds of column. A careful person can turn any spelling into the house style from the column alone.
import { pick } from '../spoil';
import type { Kind } from './country';
import { anyDay, between, DAY_MS, fill, heavy, list, skewed } from './draw';
import {
  capitalised,
  cases,
  PADDED_DATE,
  printDate,
  printFixed,
  printName,
  printNumber,
  unaccented,
} from './print';

const SERIAL_OF_1970 = 25_569;

/** Takes the second spelling for the house style. */
export const otherStyle =
  (kind: Kind): Kind =>
  (country, random) => {
    const [first, second, ...rest] = kind(country, random);
    return [second, first, ...rest];
  };

/** A third of its cells have no value, which people and spreadsheets say in many ways. */
export const optional =
  (kind: Kind): Kind =>
  (country, random) =>
    random() < 1 / 3
      ? ['', ...country.nulls, ...list('-, NULL, n/a, #N/A, #VALUE!, #REF!')]
      : kind(country, random);

export const count: Kind = ({ locale }, random) => {
  const value = heavy(4, random) * 50;
  const thousands = value % 1000 === 0 ? [`${value / 1000}k`] : [];
  return [`${value}`, printNumber(locale, value), printFixed(locale, value, 2), `${value}.0`, ...thousands];
};

export const decimal: Kind = ({ locale }, random) => {
  const value = heavy(4000, random) / 20;
  const ungrouped = printNumber(locale, value, { useGrouping: false });
  return [printFixed(locale, value, 2), value.toFixed(2), ungrouped, `${value}`];
};

export const money: Kind = ({ locale, currency }, random) => {
  const value = currency === 'JPY' ? heavy(90, random) * 10 : heavy(500, random) / 4;
  const print = (options: Intl.NumberFormatOptions) =>
    printNumber(locale, value, { style: 'currency', currency, ...options });
  return [
    print({}),
    printNumber(locale, value, { useGrouping: false, minimumFractionDigits: currency === 'JPY' ? 0 : 2 }),
    print({ currencyDisplay: 'code' }),
    print({ useGrouping: false }),
    print({ trailingZeroDisplay: 'stripIfInteger' }),
    print({}).replaceAll(' ', ''),
    `${printNumber(locale, value)} ${currency}`,
  ];
};

export const percentage: Kind = ({ locale }, random) => {
  const value = between(4, 190, random) / 2;
  const house = printNumber(locale, value / 100, { style: 'percent', minimumFractionDigits: 1 });
  const short = printNumber(locale, value);
  return [house, `${short}%`, `${short} %`, `${value.toFixed(2)}%`, printNumber(locale, value / 100)];
};

/** Kept in `unit`, and sometimes given in `small`, of which `ratio` make one. */
export const quantity =
  (unit: string, small: string, ratio: number): Kind =>
  ({ locale }, random) => {
    const value = between(2, 160, random) / 4;
    const print = (amount: number, options: Intl.NumberFormatOptions) =>
      printNumber(locale, amount, { style: 'unit', unit, useGrouping: false, ...options });
    const house = print(value, {});
    return [
      house,
      house.replace(' ', ''),
      house.toUpperCase(),
      print(value, { unitDisplay: 'long' }),
      print(value * ratio, { unit: small }),
    ];
  };

export const date: Kind = ({ locale }, random) => {
  const day = anyDay(random);
  const house = printDate(locale, day, PADDED_DATE);
  const iso = day.toISOString().slice(0, 10);
  return [
    house,
    iso,
    house.replace(/\b0/g, ''),
    house.replace(/\b20(\d\d)$/, '$1'),
    printDate(locale, day, { dateStyle: 'long' }),
    printDate(locale, day, { year: 'numeric', month: 'short', day: 'numeric' }),
    `${iso} 00:00:00`,
    `${day.getTime() / DAY_MS + SERIAL_OF_1970}`,
  ];
};

export const time: Kind = ({ locale }, random) => {
  const moment = new Date(between(24, 91, random) * 900_000);
  const clock = moment.toISOString().slice(11, 16);
  const american = printDate('en-US', moment, { timeStyle: 'short' });
  const spoken = /^(fr|pt)/.test(locale) ? clock.replace(':', 'h') : american.replace(/(:00)? /, '');
  return [clock, american, `${clock}:00`, clock.replace(/^0/, ''), spoken.toLowerCase()];
};

export const timestamp: Kind = ({ locale }, random) => {
  const moment = new Date(anyDay(random).getTime() + between(0, 86_399, random) * 1000);
  const iso = moment.toISOString().slice(0, 19);
  const clock = printDate(locale, moment, { timeStyle: 'medium' });
  const local = `${printDate(locale, moment, PADDED_DATE)} ${clock}`;
  return [iso.replace('T', ' '), local, iso, `${iso}.000`, iso.replace('T', ' ').replaceAll('-', '/')];
};

export const duration: Kind = (_, random) => {
  const total = between(2, 110, random) * 5;
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  const clock = `${hours}:${`${minutes}`.padStart(2, '0')}`;
  return [clock, `${total} min`, `${hours}h ${minutes}m`, `${hours} h ${minutes} min`, `0${clock}:00`];
};

export const truth: Kind = ({ truth: words }, random) => {
  const at = random() < 0.6 ? 0 : 1;
  return [words[at], ['TRUE', 'FALSE'][at], ...cases(words[at]), words[at][0], '10'[at]];
};

export const phone: Kind = ({ phone: [code, trunk, ...patterns] }, random) => {
  const national = fill(pick(patterns, random), random);
  const groups = national.match(/\d+/g) ?? [];
  const abroad = groups.join(' ').slice(trunk.length);
  return [
    national,
    `+${code}${abroad.replaceAll(' ', '')}`,
    `+${code} ${abroad}`,
    ...['', '-', '.'].map((mark) => groups.join(mark)),
    ...(trunk ? [`+${code} (${trunk})${abroad}`, `00${code} ${abroad}`] : []),
  ];
};

const slug = (text: string) =>
  unaccented(text.toLowerCase()).replace(/[^a-z]/g, '') || text.charCodeAt(0).toString(36);

export const email: Kind = ({ givenNames, familyNames }, random) => {
  const user = `${slug(pick(givenNames, random))}.${slug(pick(familyNames, random))}${fill('##', random)}`;
  const address = `${user}@example.com`;
  return [...cases(address), capitalised(address), `mailto:${address}`, `<${address}>`, `${address};`];
};

export const url: Kind = ({ familyNames }, random) => {
  const host = `${slug(pick(familyNames, random))}${fill('##', random)}.example.com`;
  return [`https://${host}`, host, `https://${host}/`, `HTTPS://${host.toUpperCase()}`, `Https://${host}`];
};

export const postcode: Kind = ({ places }, random) => {
  const code = fill(skewed(places, random)[3], random);
  const closed = code.replace(/[ -]/, '');
  return [code, closed, code.toLowerCase(), closed.replace(/^0/, ''), code.replace('-', ' ')];
};

export const paddedCode: Kind = (_, random) => {
  const value = between(1, 30_000, random);
  const code = `${value}`.padStart(6, '0');
  return [code, `${value}`, `${value}.0`, `'${code}`];
};

const NATIONS = list('US USA, DE DEU, FR FRA, BR BRA, ES ESP, AT AUT, MX MEX, BE BEL, JP JPN, NA NAM');

export const nation: Kind = ({ locale }, random) => {
  const [two, three] = skewed(NATIONS, random).split(' ');
  const name = printName(locale, 'region', two);
  return [name, two, three, printName('en', 'region', two), name.toUpperCase(), unaccented(name)];
};

export const language: Kind = ({ locale }, random) => {
  const code = skewed(list('en, es, de, fr, pt, nl, it, pl'), random);
  const [name, english] = [printName(locale, 'language', code), printName('en', 'language', code)];
  return [name, code, code.toUpperCase(), ...cases(english), capitalised(name)];
};

export const region: Kind = ({ places }, random) => {
  const [, name, code] = skewed(places, random);
  return [name, code, name.toUpperCase(), unaccented(name), code.toLowerCase()];
};

export const city: Kind = ({ places }, random) => {
  const [name] = skewed(places, random);
  return [...cases(name), unaccented(name), name.replaceAll('-', ' ').replace(/[.']/g, '')];
};

const calendar =
  (part: 'weekday' | 'month'): Kind =>
  ({ locale }, random) => {
    const day = anyDay(random);
    const [long, short] = ['long', 'short'].map((width) => printDate(locale, day, { [part]: width }));
    return [long, short, ...cases(long), capitalised(long), capitalised(short).replace('.', '')];
  };
export const [weekday, month] = [calendar('weekday'), calendar('month')];

export const person: Kind = ({ givenNames, familyNames }, random) => {
  const [given, family] = [skewed(givenNames, random), skewed(familyNames, random)];
  const name = `${given} ${family}`;
  return [name, `${family}, ${given}`, ...cases(name), `${given} ${family.toUpperCase()}`, unaccented(name)];
};

export const firm: Kind = ({ familyNames, trades, legalForm }, random) => {
  const name = `${capitalised(skewed(familyNames.slice(0, 7), random))} ${skewed(trades.slice(0, 3), random)}`;
  const spellings = legalForm.map((form) => `${name} ${form}`);
  return [...spellings, `${name}, ${legalForm[0]}`, ...cases(spellings[0]), unaccented(spellings[0])];
};

export const tags: Kind = ({ trades }, random) => {
  const first = pick(trades, random);
  const items = trades.filter((trade) => trade === first || random() < 0.3);
  const house = items.join('; ');
  return [house, ...[', ', ';', ' / ', '|'].map((mark) => items.join(mark)), `${house};`];
};
