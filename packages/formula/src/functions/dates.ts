import { dateFormatFault } from '@emend/rules';
import { asDate, dateOf, dayReader, daysBetween, isoDate } from '../dates';
import { FormulaError, fail } from '../errors';
import { asText, asWhole, Decimal, shown } from '../values';
import { type Argument, type FormulaFunction, literalOf, unlessBlank } from './definition';

const partOf = (read: (date: Date) => number) => unlessBlank((date) => new Decimal(read(asDate(date))));

const moving = (move: (year: number, month: number, day: number, by: number) => Date) =>
  unlessBlank((value, by) => {
    const date = asDate(value);
    return isoDate(move(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate(), asWhole(by)));
  });

function readerOf(argument: Argument) {
  const format = literalOf(argument, 'the format');
  const isOfDays = ['YY', 'M', 'D'].every((part) => format.includes(part)) && !format.includes('Z');
  const fault = isOfDays
    ? dateFormatFault(format)
    : 'Give the day, month and year, and no zone, as in "D/M/YYYY".';
  if (fault) throw new FormulaError(fault, argument);
  const read = dayReader(format);
  return (text: string) => read(text.trim()) ?? fail(`${shown(text)} is not a date in the format ${format}.`);
}

export const DATES: FormulaFunction[] = [
  {
    name: 'DATE',
    takes: ['year', 'month', 'day'],
    help: 'A date from its parts. It fails if there is no such day.',
    example: ['DATE(2024, 2, 29)', '2024-02-29'],
    compile: unlessBlank((...parts) => {
      const [year, month, day] = parts.map((part) => asWhole(part, 1));
      if (year < 100) fail(`The year ${year} does not say its century.`);
      const date = dateOf(year, month, day);
      const exists = date.getUTCMonth() + 1 === month && date.getUTCDate() === day;
      return exists ? isoDate(date) : fail(`There is no day ${day} in month ${month} of ${year}.`);
    }),
  },
  {
    name: 'DATEVALUE',
    takes: ['text', 'format?'],
    help: 'Reads a date. One with its day or month first, in digits, needs its format.',
    example: ['DATEVALUE("3/4/2024", "D/M/YYYY")', '2024-04-03'],
    compile: (text, format) => {
      const read = format ? readerOf(format) : asDate;
      return unlessBlank((value) => isoDate(read(asText(value))))(text);
    },
  },
  {
    name: 'YEAR',
    takes: ['date'],
    help: "A date's year.",
    example: ['YEAR("2024-04-03")', '2024'],
    compile: partOf((date) => date.getUTCFullYear()),
  },
  {
    name: 'MONTH',
    takes: ['date'],
    help: "A date's month, from 1 to 12.",
    example: ['MONTH("3 April 2024")', '4'],
    compile: partOf((date) => date.getUTCMonth() + 1),
  },
  {
    name: 'DAY',
    takes: ['date'],
    help: "A date's day of the month.",
    example: ['DAY("2024-04-03T23:30:00-05:00")', '3'],
    compile: partOf((date) => date.getUTCDate()),
  },
  {
    name: 'WEEKDAY',
    takes: ['date'],
    help: 'The day of the week, from 1 for Sunday to 7 for Saturday.',
    example: ['WEEKDAY("2024-04-03")', '4'],
    compile: partOf((date) => date.getUTCDay() + 1),
  },
  {
    name: 'EDATE',
    takes: ['date', 'months'],
    help: 'The date some months later, or the last day of that month if it is too short.',
    example: ['EDATE("2024-01-31", 1)', '2024-02-29'],
    compile: moving((year, month, day, months) =>
      dateOf(year, month + months, Math.min(day, dateOf(year, month + months + 1, 0).getUTCDate())),
    ),
  },
  {
    name: 'ADDDAYS',
    takes: ['date', 'days'],
    help: 'The date some days later.',
    example: ['ADDDAYS("2024-03-01", -1)', '2024-02-29'],
    compile: moving((year, month, day, days) => dateOf(year, month, day + days)),
  },
  {
    name: 'DAYS',
    takes: ['end', 'start'],
    help: 'The number of days from the start to the end.',
    example: ['DAYS("2024-03-01", "2024-02-01")', '29'],
    compile: unlessBlank((end, start) => new Decimal(daysBetween(asDate(start), asDate(end)))),
  },
];
