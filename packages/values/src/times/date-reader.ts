import { eitherDoubt } from '../evidence/doubt';
import { optionsWhere, Poll } from '../evidence/poll';
import { type Day, dayOfSerial, exists, weekdayOf } from './calendar';
import { DAY_FIRST, hasYearMark, MONTH_FIRST, ORDERS, type WrittenDate, YEAR_FIRST } from './written-date';
import { Years } from './years';

const FIRST_YEAR = 1000;
const LAST_YEAR = 2999;
const YEAR_LAST = (1 << DAY_FIRST) | (1 << MONTH_FIRST);

/** How often each order goes with a mark between the fields, and with any other. */
const CONVENTIONS: Readonly<Record<string, readonly number[]>> = {
  '/': [0.5, 0.5, 0.02],
  '.': [0.99, 0.01, 0.02],
  '-': [0.7, 0.3, 0.03],
};
const OTHER_CONVENTION = [0.7, 0.3, 0.01];

/** The doubt of a date that can be read only against its shape's order, and so may be a typo. */
const AGAINST_ORDER = 0.03;

const EITHER_PADDING = '?';

/** "05/06" and "5/6" may come from different hands, and "11/12" from either. */
function paddingOf({ fields }: WrittenDate): string {
  if (fields[0].length === 1 || fields[1].length === 1) return '1';
  return fields[0][0] === '0' || fields[1][0] === '0' ? '0' : EITHER_PADDING;
}

export function shapeOf(date: WrittenDate, padding = paddingOf(date)): string {
  return date.named ? 'named' : date.gaps[0] + date.gaps[1] + (date.fields[2].length === 4) + padding;
}

function dayIn(date: WrittenDate, order: number, years: Years): Day | undefined {
  const { fields, named, weekday } = date;
  const at = ORDERS[order];
  const digits = fields[at.year];
  if (named ? named.at !== at.month : fields[at.month].length > 2) return undefined;
  if (digits.length % 2 === 1 || fields[at.day].length > 2) return undefined;
  if (order !== YEAR_FIRST && hasYearMark(date)) return undefined;
  const year = digits.length === 2 ? years.expand(Number(digits)) : Number(digits);
  const day = { year, month: named?.month ?? Number(fields[at.month]), day: Number(fields[at.day]) };
  const isReal = year >= FIRST_YEAR && year <= LAST_YEAR && exists(day);
  return isReal && (!weekday || weekday.place === weekdayOf(day)) ? day : undefined;
}

const startsWithYear = ({ fields, named }: WrittenDate) => fields[0].length === 4 && named?.at !== 0;

/** The year of a date that gives it in full. */
export function fullYearOf(date: WrittenDate): number | undefined {
  const year = Number(date.fields[startsWithYear(date) ? 0 : 2]);
  return year >= FIRST_YEAR && year <= LAST_YEAR ? year : undefined;
}

export interface DateReading {
  readonly day: Day;
  readonly order: number;
  readonly doubt: number;
}

/** Reads a column's dates, having settled the order of their fields and their century. */
export class DateReader {
  private readonly poll = new Poll((shape) => CONVENTIONS[shape[0]] ?? OTHER_CONVENTION);
  private readonly years: Years;
  /** As `years`, but of the short dates where no date is full. */
  private serialYears?: Years;

  constructor(
    private readonly dates: readonly { date: WrittenDate; count: number }[],
    labelledYears: readonly number[],
  ) {
    this.years = new Years([...dates.flatMap(({ date }) => fullYearOf(date) ?? []), ...labelledYears]);
    for (const { date, count } of dates) {
      const isFull = date.fields[2].length === 4;
      if (startsWithYear(date) || (date.named && isFull)) continue;
      const near = isFull ? 0 : this.ordersWhere(date, ({ year }) => this.years.isNear(year));
      const orders = near || this.ordersWhere(date, () => true) & (this.years.isEmpty ? -1 : YEAR_LAST);
      if (date.named ? (orders & (orders - 1)) !== 0 : (orders & YEAR_LAST) === YEAR_LAST) continue;
      this.poll.vote(shapeOf(date), orders, count);
      const either = shapeOf(date, EITHER_PADDING);
      if (either !== shapeOf(date)) this.poll.vote(either, orders, count);
    }
  }

  dayIn(date: WrittenDate, order: number): Day | undefined {
    return dayIn(date, order, this.years);
  }

  /** The set of the orders in which a date is a real day that passes a test. */
  ordersWhere(date: WrittenDate, test: (day: Day) => boolean): number {
    return optionsWhere([DAY_FIRST, MONTH_FIRST, YEAR_FIRST], (order) => {
      const day = this.dayIn(date, order);
      return day !== undefined && test(day);
    });
  }

  overrule(shape: string, orders: number): void {
    this.poll.overrule(shape, orders);
  }

  read(date: WrittenDate): DateReading | undefined {
    const { years, poll } = this;
    if (startsWithYear(date)) {
      const day = this.dayIn(date, YEAR_FIRST);
      return day && { day, order: YEAR_FIRST, doubt: 0 };
    }
    const days = [this.dayIn(date, DAY_FIRST), this.dayIn(date, MONTH_FIRST), this.dayIn(date, YEAR_FIRST)];
    const orders = optionsWhere(days, Boolean);
    if (orders === 0) return undefined;
    const shape = shapeOf(date);
    let { option: order, doubt } = poll.settle(shape, orders);
    const day = days[order] as Day;
    const usual = date.named?.at === 0 ? order : poll.settle(shape).option;
    const isShort = date.fields[ORDERS[order].year].length === 2;
    // "31/02/19" is a typo, not a day in 2031.
    if (order === YEAR_FIRST && usual !== YEAR_FIRST && !years.isNear(day.year) && !hasYearMark(date))
      return undefined;
    // Six digits could be anything.
    if (isShort && date.gaps[0] === '' && !years.isNear(day.year)) return undefined;
    if (day.day === day.month && orders === YEAR_LAST) doubt = 0;
    else if (order !== usual && !date.named) doubt = eitherDoubt(doubt, AGAINST_ORDER);
    return { day, order, doubt: isShort ? eitherDoubt(doubt, years.doubtOf(day.year)) : doubt };
  }

  /** A spreadsheet's number for a day, if that day is near the column's own. */
  readSerial(serial: number): Day | undefined {
    this.serialYears ??= this.years.isEmpty
      ? new Years(this.dates.flatMap(({ date }) => this.read(date)?.day.year ?? []))
      : this.years;
    const day = dayOfSerial(serial);
    return this.serialYears.isEmpty || this.serialYears.isNear(day.year) ? day : undefined;
  }

  /** Whether a year would be read again from its last two digits. */
  isImplied(year: number): boolean {
    return this.years.expand(year % 100) === year;
  }
}
