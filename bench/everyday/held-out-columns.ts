// Kinds of column, spellings and topics that only the held-out tables have. Do not tune the engine to them.
import { pick } from '../spoil';
import type { Kind, Topic } from './country';
import { anyDay, between, fill, heavy, list, skewed, withRare } from './draw';
import * as kind from './kinds';
import { cases, printDate, printFixed, printName, printNumber } from './print';

/** Adds spellings, which are made from the house style. */
const also =
  (base: Kind, more: (house: string) => string[]): Kind =>
  (country, random) => {
    const spellings = base(country, random);
    return [...spellings, ...more(spellings[0])];
  };

export const rupees = also(kind.money, (house) => [house.replace('₹', 'Rs. '), house.replace('.00', '/-')]);
export const francs = also(kind.money, (house) => [house.replace('CHF', 'Fr.'), house.replace('.00', '.–')]);
export const yen = also(kind.money, (house) => [`${house.slice(1)}円`]);
export const kronor = also(kind.money, (house) => [house.replace(',00 kr', ':-')]);
export const labelledPhone = also(kind.phone, (house) => [`Tel. ${house}`, `tel:${house}`]);
export const dottedTime = also(kind.time, (house) => [house.replace(':', '.')]);

export const writtenDate: Kind = ({ locale }, random) => {
  const day = anyDay(random);
  const iso = day.toISOString().slice(0, 10);
  const british = printDate('en-GB', day, { dateStyle: 'medium' });
  return [
    printDate(locale, day, { dateStyle: 'long' }),
    iso,
    iso.replaceAll('-', ''),
    british.replaceAll(' ', '-'),
    printDate(locale, day, { dateStyle: 'full' }),
  ];
};

export const period: Kind = ({ locale }, random) => {
  const day = anyDay(random);
  const iso = day.toISOString().slice(0, 7);
  const named = (month: 'long' | 'short') => printDate(locale, day, { year: 'numeric', month });
  return [iso, named('long'), named('short'), iso.split('-').reverse().join('/'), iso.replace('-', '/')];
};

export const instant: Kind = (_, random) => {
  const moment = anyDay(random).getTime() + between(0, 86_399, random) * 1000;
  const at = (hours: number) => new Date(moment + hours * 3_600_000).toISOString().slice(0, 19);
  return [`${at(0)}Z`, `${at(0)}+00:00`, `${at(2)}+02:00`, `${at(0).replace('T', ' ')} UTC`, `${at(0)}.000Z`];
};

export const minutes: Kind = ({ locale }, random) => {
  const value = between(1, 24, random) * 15;
  const hours = printNumber(locale, value / 60, { style: 'unit', unit: 'hour' });
  const long = printNumber(locale, value, { style: 'unit', unit: 'minute', unitDisplay: 'long' });
  return [`${value} min`, `${value}min`, hours, long, `PT${value}M`];
};

export const balance: Kind = ({ locale }, random) => {
  const size = heavy(900, random) / 4;
  const text = printFixed(locale, size, 2);
  return random() < 0.4
    ? [`-${text}`, `(${text})`, `${text}-`, `−${text}`, `${-size}`]
    : [text, `+${text}`, `${size}`];
};

export const temperature: Kind = ({ locale }, random) => {
  const value = between(-30, 70, random) / 2;
  const text = printFixed(locale, value, 1).replace('−', '-');
  return [`${text} °C`, `${text}°C`, `${text} C`, `${text}℃`, text, `${value} °C`];
};

export const partNumber: Kind = (_, random) => {
  const code = fill('@@-####-@', random);
  return [...cases(code), ...['', ' ', '–', '_'].map((mark) => code.replaceAll('-', mark))];
};

export const status: Kind = (_, random) => {
  const text = skewed(list('In progress, Closed, On hold, Follow-up, Not started'), random);
  return [...cases(text), `${text}.`, text.replace(/[ -]/, '_'), text.replace('-', ' ')];
};

export const farNation: Kind = ({ locale }, random) => {
  const code = skewed(list('GB, IT, CN, KR, PL, TR, CI, NO, AE, ZA, PE'), random);
  const name = printName(locale, 'region', code);
  return [...cases(name), code, printName('en', 'region', code)];
};

/** The house style says that there is no value, where most tables leave a blank. */
export const scoreOrNone: Kind = ({ locale }, random) => {
  const value = between(10, 100, random) / 10;
  return random() < 0.3
    ? list('N/A, n/a, NA, N.A., #N/A')
    : [printFixed(locale, value, 1), printFixed(locale, value, 2), `${value}`];
};

/** `Na` and `None` are answers, `CO` is not `Co`, and a result may lie under the limit of detection. */
export const assay: Topic = ({ locale }, random) => {
  const analyte = withRare(list('Na, Ca, Cl, NO3, Co, NO2, CO, Cd'), 3, random);
  const result = heavy(4, random) / 10;
  return {
    Analyte: analyte,
    Result: result < 0.5 ? `<${printFixed(locale, 0.5, 1)}` : printFixed(locale, result, 1),
    Unit: (analyte === 'Co') !== random() < 0.04 ? 'µg/L' : 'mg/L',
    Treatment: withRare(list('None, Filtered, Chilled, Boiled, Bottled, Chelated'), 2, random),
  };
};

/** Values that look like numbers or dates, and are not. */
export const ticket: Topic = (_, random) => ({
  Version: withRare(list('2.1, 2.10, 2.2, 1.9, 3.0, 2.1.1, 2.20'), 2, random),
  'Team size': skewed(list('1-5, 6-10, 11-20, 21-50, 50+'), random),
  Room: fill(pick(list('1##, 2##, 1E#, 0##, 2##B'), random), random),
  Reopened: random() < 0.97 ? '0' : `${heavy(1, random)}`,
});

/** The parts add up, and only a rejected claim has a reason. */
export const claim: Topic = ({ locale }, random) => {
  const claimed = heavy(5, random) * 100;
  const refused = random() < 0.08 ? claimed / pick([1, 2, 10], random) : 0;
  return {
    Claimed: printNumber(locale, claimed),
    Refused: printNumber(locale, refused),
    Settled: printNumber(locale, claimed - refused),
    Reason: refused > 0 && random() < 0.9 ? skewed(list('late, no receipt, rate, date'), random) : '',
  };
};
