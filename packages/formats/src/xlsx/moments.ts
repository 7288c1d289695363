// A workbook counts days from the end of 1899, or from 1904, and a time as a fraction of a day.

export const DAY_MS = 86_400_000;
export const DAYS_FROM_1900_TO_1904 = 1462;
/** Excel has a 29 February 1900 and no days before that year, so other spreadsheets differ from it until this day. */
export const FIRST_SHARED_DAY = 61;
export const DAY_ZERO_MS = Date.UTC(1899, 11, 30);

const DAY_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/;
const CLOCK = /^(\d{1,7}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/;

/** The serial number of an ISO date, with any time, or of a time or a duration alone. */
export function momentIn(text: string, isFrom1904: boolean): number | undefined {
  const [, day, clock = '0:00'] = DAY_AND_TIME.exec(text) ?? [text, undefined, text];
  const [, hours, minutes, seconds = 0] = CLOCK.exec(clock) ?? [];
  const time = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 86_400;
  const days = day ? (Date.parse(day) - DAY_ZERO_MS) / DAY_MS - (isFrom1904 ? DAYS_FROM_1900_TO_1904 : 0) : 0;
  return Number.isNaN(days + time) ? undefined : days + time;
}
