const MILLISECONDS_PER_DAY = 86_400_000;
const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/** A spreadsheet's number for 1 January 1970. */
const SERIAL_OF_1970 = 25_569;

export interface Day {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
}

export function exists({ year, month, day }: Day): boolean {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return day >= 1 && day <= DAYS_IN_MONTH[month - 1] && (isLeap || month !== 2 || day !== 29);
}

export const daysSince1970 = ({ year, month, day }: Day): number =>
  Date.UTC(year, month - 1, day) / MILLISECONDS_PER_DAY;

/** From 0, for Sunday. */
export const weekdayOf = (day: Day): number => (((daysSince1970(day) + 4) % 7) + 7) % 7;

export function dayOfSerial(serial: number): Day {
  const date = new Date((serial - SERIAL_OF_1970) * MILLISECONDS_PER_DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

const TWO_DIGITS = Array.from({ length: 100 }, (_, number) => `${number}`.padStart(2, '0'));
export const twoDigits = (number: number): string => TWO_DIGITS[number] ?? `${number}`;
