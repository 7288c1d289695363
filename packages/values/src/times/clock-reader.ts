import { eitherDoubt } from '../evidence/doubt';
import { Poll } from '../evidence/poll';
import { rowsIn, tallyOf } from '../evidence/tally';
import type { Reading } from '../value-type';
import { type ClockStyle, printClock, SECONDS_PER_DAY, type Time, type WrittenClock } from './clock';

/** What the labelled cells show about a column's clocks. */
export interface ClockLessons {
  /** The zone of the times that name none. */
  zone?: string;
  /** Whether "5:30" was always found to be in the morning. */
  isFullDay?: boolean;
}

export function learnClock(lessons: ClockLessons, before: WrittenClock, after: WrittenClock): void {
  const [from, to] = [before.time, after.time];
  const isSame = from.seconds === to.seconds;
  if (isSame && (from.zone === undefined) !== (to.zone === undefined)) lessons.zone = from.zone ?? to.zone;
  if (before.isHalfOpen && after.hasMeridiem && (from.seconds - to.seconds) % (SECONDS_PER_DAY / 2) === 0) {
    lessons.isFullDay = isSame && lessons.isFullDay !== false;
  }
}

/** The options of the poll. */
const FULL_DAY = 1;
const HALF_DAY = 2;
/** A morning is also half of what a 12-hour clock shows. */
const MORNING_WEIGHT = 0.2;
/** The doubt that a time with no zone is in the one that the others name. */
const UNSAID_ZONE = 0.15;

/** Reads a column's times of day, having settled what those without a zone, or a half of the day, mean. */
export class ClockReader {
  private readonly halfDoubt: number;
  private readonly zone: string | undefined;
  /** Of the times that differ from most in naming the zone, or in not naming it. */
  private readonly zoneDoubt: number;
  private readonly isMostlyZoned: boolean;

  constructor(clocks: readonly { clock: WrittenClock; count: number }[], lessons: ClockLessons) {
    const rowsWhere = (test: (clock: WrittenClock) => boolean) =>
      rowsIn(clocks.filter(({ clock }) => test(clock)));
    const half = rowsIn(clocks) / 2;
    const poll = new Poll(() =>
      rowsWhere(({ hasMeridiem }) => hasMeridiem) > half ? [0.5, 0.5] : [0.97, 0.03],
    );
    poll.vote(
      '',
      FULL_DAY,
      rowsWhere(({ isFullDay }) => isFullDay) + (lessons.isFullDay ? MORNING_WEIGHT : 0),
    );
    if (lessons.isFullDay === false) poll.overrule('', HALF_DAY);
    const { option, doubt } = poll.settle('');
    this.halfDoubt = option === 0 ? doubt : 0.5;

    const zones = tallyOf(clocks, ({ clock }) => clock.time.zone).ranked;
    this.zone = lessons.zone ?? (zones.length === 1 ? zones[0][0] : undefined);
    this.zoneDoubt = lessons.zone === undefined && this.zone !== undefined ? UNSAID_ZONE : 0;
    this.isMostlyZoned = rowsWhere(({ time }) => time.zone !== undefined) > half;
  }

  read({ time, isHalfOpen }: Pick<WrittenClock, 'time' | 'isHalfOpen'>): Required<Reading<Time>> {
    const isOdd = this.isMostlyZoned === (time.zone === undefined);
    return { meaning: time, doubt: eitherDoubt(isHalfOpen ? this.halfDoubt : 0, isOdd ? this.zoneDoubt : 0) };
  }

  /** A time is never shifted, and its zone is left out only if that is the column's. */
  print(time: Time, style: ClockStyle): string | undefined {
    if (!style.zone && time.zone !== undefined && time.zone !== this.zone) return undefined;
    return printClock(time, time.zone ?? this.zone, style);
  }
}
