import { dateText, parseDate, parseTimestamp, timestampText } from './time-text';

/** Pandas stores a period as its number, counted from the one that 1970 began in. */
interface Periods {
  spell(ordinal: bigint): string;
  /** The period that a text would be, if it is one. */
  guess(text: string): number | bigint | undefined;
}

const WEEK_ENDS = ['SUN', 'MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT'];
/** Thursday, counted from Monday. */
const FIRST_WEEKDAY = 3;
/** Older releases of pandas name them by a capital. */
const CLOCK_UNITS = [
  { names: ['h', 'H'], digits: 0, ticks: 3600n },
  { names: ['min', 'T'], digits: 0, ticks: 60n },
  { names: ['s', 'S'], digits: 0, ticks: 1n },
  { names: ['ms', 'L'], digits: 3, ticks: 1n },
  { names: ['us', 'U'], digits: 6, ticks: 1n },
  { names: ['ns', 'N'], digits: 9, ticks: 1n },
];

const partsOfYear = (count: number, suffix: (part: number) => string): Periods => ({
  spell(ordinal) {
    const years = Math.floor(Number(ordinal) / count);
    return String(1970 + years).padStart(4, '0') + suffix(Number(ordinal) - years * count + 1);
  },
  guess: (text) => (Number(text.slice(0, 4)) - 1970) * count + Number(text.slice(5) || 1) - 1,
});

const inDays = (spell: (ordinal: number) => string, ordinalOf: (day: number) => number): Periods => ({
  spell: (ordinal) => spell(Number(ordinal)),
  guess: (text) => ordinalOf(parseDate(text.split('/')[0]) ?? Number.NaN),
});

/** For a frequency such as `M`, `Q-DEC` or `15min`. A multiple changes how long a period is, but not its number. */
export function periodsOf(frequency: string): Periods | undefined {
  const [unit, anchor = 'SUN'] = frequency.replace(/^\d+/, '').split('-');
  if (/^(A|YE?)$/.test(unit)) return partsOfYear(1, () => '');
  if (/^QE?$/.test(unit)) return partsOfYear(4, (quarter) => `Q${quarter}`);
  if (/^ME?$/.test(unit)) return partsOfYear(12, (month) => `-${String(month).padStart(2, '0')}`);
  if (unit === 'D') return inDays(dateText, (day) => day);
  if (unit === 'W') {
    const start = WEEK_ENDS.indexOf(anchor) - FIRST_WEEKDAY - 7;
    return inDays(
      (week) => `${dateText(start + 7 * week)}/${dateText(start + 7 * week + 6)}`,
      (day) => (day - start) / 7,
    );
  }
  if (unit === 'B') {
    return inDays(
      (workday) => dateText(workday + 2 * Math.floor((workday + FIRST_WEEKDAY) / 5)),
      (day) => day - 2 * Math.floor((day + FIRST_WEEKDAY) / 7),
    );
  }
  const clock = CLOCK_UNITS.find(({ names }) => names.includes(unit));
  return (
    clock && {
      spell: (ordinal) => timestampText(ordinal * clock.ticks, clock.digits, false),
      guess: (text) => (parseTimestamp(text, clock.digits, false) ?? 0n) / clock.ticks,
    }
  );
}

export function parsePeriod(text: string, frequency: string): bigint | undefined {
  const periods = periodsOf(frequency);
  const ordinal = periods?.guess(text);
  if (ordinal === undefined || !Number.isInteger(Number(ordinal))) return undefined;
  return periods?.spell(BigInt(ordinal)) === text ? BigInt(ordinal) : undefined;
}
