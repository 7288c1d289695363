import { eitherDoubt } from '../evidence/doubt';
import { memoLast } from '../memo';
import type { Sample } from '../sample';
import type { Correction, Notation, Reading } from '../value-type';
import { narrow } from '../writing/narrow';
import { type Day, daysSince1970 } from './calendar';
import {
  type ClockStyle,
  clockStyles,
  parseClock,
  SECONDS_PER_DAY,
  type Time,
  timeOfFraction,
  UTC,
  type WrittenClock,
} from './clock';
import { type ClockLessons, ClockReader, learnClock } from './clock-reader';
import { DateReader, fullYearOf, shapeOf } from './date-reader';
import { type DateStyle, dateStyles, ORDERS, parseDate, printDate, type WrittenDate } from './written-date';

interface Moment {
  readonly day: Day;
  readonly time: Time | undefined;
}

interface MomentStyle {
  readonly date: DateStyle;
  readonly joint: string;
  readonly clock?: ClockStyle;
}

interface WrittenMoment {
  readonly date: WrittenDate;
  readonly joint: string;
  readonly clock?: WrittenClock;
}

/** What the labelled cells show. */
interface Lessons extends ClockLessons {
  /** Shapes of date, each with the orders by which a label is right. */
  readonly orders: [string, number][];
  /** Of labels whose cells had no century. */
  readonly years: number[];
}

const MAX_LENGTH = 80;
/** More labels of one kind than this tell no more, so the column need not be read again. */
const MAX_LESSONS_ALIKE = 3;
/** A label's own date must be at least this clear to teach. */
const MAX_DOUBT_OF_TRUTH = 0.2;
const JOINT = /^(?:T|_|,? (?:at |um |à |às |om |alle |a las |- )?|(?=午))/;
const SERIAL = /^([1-7]\d{4})(?:[.,](\d+))?$/;
const MIDNIGHT: Time = { seconds: 0, fraction: '', zone: undefined };

/** Layouts that are read but never written, each with how to put it as a date and then a clock. */
const REARRANGED: readonly (readonly [RegExp, (...match: string[]) => string])[] = [
  [
    /^(\d{8}T\d\d)(\d\d)(\d\d)(Z|[-+]\d{4}|)$/,
    (_, hour, minute, second, zone) => `${hour}:${minute}:${second}${zone}`,
  ],
  [/^(\w{3} \w{3} \d\d?) (\d\d:\S+(?: \S+)?) (\d{4})$/, (_, day, clock, year) => `${day} ${year} ${clock}`],
  [/^(\d\d?:[\d:]{2,5}(?: ?[ap]\.?m\.?| Uhr)?),? (?:on )?(.+)$/i, (_, clock, day) => `${day} ${clock}`],
  // Seconds or milliseconds since 1970.
  [/^(1\d{9})(\d{3}|)$/, (_, seconds, rest) => new Date(Number(seconds + (rest || '000'))).toISOString()],
];

function parseMoment(text: string): WrittenMoment | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const moment = parseDateFirst(narrow(text));
  const layout = moment ? undefined : REARRANGED.find(([pattern]) => pattern.test(text));
  return layout ? parseDateFirst(text.replace(...layout)) : moment;
}

function parseDateFirst(text: string): WrittenMoment | undefined {
  const date = parseDate(text);
  if (!date || date.rest === '') return date && { date, joint: '' };
  const joint = JOINT.exec(date.rest)?.[0] ?? (date.gaps[2] === '日' ? '' : undefined);
  if (joint === undefined) return undefined;
  const clock = parseClock(date.rest.slice(joint.length));
  return clock && { date, joint, clock };
}

const isMidnight = ({ seconds, fraction, zone }: Time) =>
  seconds === 0 && fraction === '' && (zone ?? UTC) === UTC;
const isSameButForCentury = (a: Day, b: Day) =>
  a.day === b.day && a.month === b.month && a.year % 100 === b.year % 100;

class MomentNotation implements Notation<Moment, MomentStyle> {
  readonly dates: DateReader;
  private readonly clocks: ClockReader;
  /** Whether the column's times say nothing, so that a date with none lacks nothing. */
  private readonly isAlwaysMidnight: boolean;

  constructor(
    moments: readonly (WrittenMoment & { count: number })[],
    lessons: Lessons,
    private readonly hasTimes: boolean,
  ) {
    this.dates = new DateReader(moments, lessons.years);
    for (const [shape, orders] of lessons.orders) this.dates.overrule(shape, orders);
    const clocks = moments.flatMap(({ clock, count }) => (clock ? [{ clock, count }] : []));
    this.clocks = new ClockReader(clocks, lessons);
    this.isAlwaysMidnight = clocks.every(({ clock }) => isMidnight(clock.time));
  }

  private readSerial(text: string): Reading<Moment> | undefined {
    const [, whole, decimals] = SERIAL.exec(text) ?? [];
    const day = whole && this.dates.readSerial(Number(whole));
    if (!day) return undefined;
    if (!Number(decimals)) return { meaning: { day, time: undefined } };
    const time = this.hasTimes ? timeOfFraction(decimals) : undefined;
    return time && { meaning: { day, time }, doubt: this.clocks.read({ time, isHalfOpen: false }).doubt };
  }

  read(text: string): Reading<Moment> | undefined {
    const written = parseMoment(text);
    if (!written) return this.readSerial(text);
    const date = this.dates.read(written.date);
    if (!date) return undefined;
    const { clock } = written;
    if (clock && !this.hasTimes && !isMidnight(clock.time)) return undefined;
    const clockDoubt = clock && this.hasTimes ? this.clocks.read(clock).doubt : 0;
    return { meaning: { day: date.day, time: clock?.time }, doubt: eitherDoubt(date.doubt, clockDoubt) };
  }

  stylesOf(text: string): MomentStyle[] {
    const written = parseMoment(text);
    const likeliest = written && this.dates.read(written.date)?.order;
    if (!written || likeliest === undefined) return [];
    const { joint, clock } = written;
    const clocks = clock ? clockStyles(clock) : [undefined];
    return [...new Set([likeliest, ...ORDERS.keys()])].flatMap((order) => {
      const day = this.dates.dayIn(written.date, order);
      if (!day) return [];
      return dateStyles(written.date, order)
        .flatMap((date) => clocks.map((clockStyle) => ({ date, joint, clock: clockStyle })))
        .filter((style) => this.print({ day, time: clock?.time }, style) === text);
    });
  }

  print({ day, time }: Moment, { date, joint, clock }: MomentStyle): string | undefined {
    if (!date.hasCentury && !this.dates.isImplied(day.year)) return undefined;
    if (!clock) return time && !isMidnight(time) ? undefined : printDate(day, date);
    const shown = time ?? (this.isAlwaysMidnight ? MIDNIGHT : undefined);
    const text = shown && this.clocks.print(shown, clock);
    return text && printDate(day, date) + joint + text;
  }

  /** The zeros of "10:00:00.250" tell its precision. */
  doubtOf(text: string, restyled: string): number {
    return Number(
      text.length > restyled.length && text.replace(/(?<=:\d\d[.,]\d*[1-9])0+(?!\d)/, '') === restyled,
    );
  }

  measure({ day, time }: Moment): number {
    return daysSince1970(day) + (time?.seconds ?? 0) / SECONDS_PER_DAY;
  }
}

function learn({ dates }: MomentNotation, corrections: readonly Correction[]): Lessons {
  const lessons: Lessons = { orders: [], years: [] };
  for (const { value, truth } of corrections) {
    const before = value === truth ? undefined : parseMoment(value);
    const after = before && parseMoment(truth);
    if (!before || !after) continue;
    if (before.clock && after.clock) learnClock(lessons, before.clock, after.clock);
    const meant = dates.read(after.date);
    const shape = shapeOf(before.date);
    // Within one shape, a day and a month that trade places are an error, and no order.
    if (!meant || meant.doubt > MAX_DOUBT_OF_TRUTH || (shape !== 'named' && shape === shapeOf(after.date)))
      continue;
    const orders = dates.ordersWhere(before.date, (day) => isSameButForCentury(day, meant.day));
    const guess = dates.read(before.date);
    const isKnown = guess?.doubt === 0 && daysSince1970(guess.day) === daysSince1970(meant.day);
    if (orders === 0 || isKnown) continue;
    if (fullYearOf(before.date) === undefined) lessons.years.push(meant.day.year);
    const alike = lessons.orders.filter((lesson) => lesson[0] === shape && lesson[1] === orders);
    if (alike.length < MAX_LESSONS_ALIKE) lessons.orders.push([shape, orders]);
  }
  return lessons;
}

/** The notation of a column of dates, given its labelled cells. Unless it `hasTimes`, a date's time must be midnight. */
export function openMoments(
  sample: Sample,
  hasTimes: boolean,
): (corrections: readonly Correction[]) => Notation {
  const moments = sample.values.flatMap(({ text, count }) => {
    const written = parseMoment(text);
    return written ? [{ date: written.date, joint: written.joint, clock: written.clock, count }] : [];
  });
  const untaught = new MomentNotation(moments, { orders: [], years: [] }, hasTimes);
  const taught = memoLast((lessons: Lessons) => new MomentNotation(moments, lessons, hasTimes));
  return (corrections) => {
    const lessons = learn(untaught, corrections);
    return lessons.orders.length > 0 || lessons.zone || lessons.isFullDay !== undefined
      ? taught(lessons)
      : untaught;
  };
}
