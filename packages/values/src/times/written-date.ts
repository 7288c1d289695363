import { type Day, twoDigits, weekdayOf } from './calendar';
import { months, weekdays } from './names';

/** Where the year, the month and the day stand among a date's three fields. The options of a poll, in order. */
export const ORDERS = [
  { year: 2, month: 1, day: 0 },
  { year: 2, month: 0, day: 1 },
  { year: 0, month: 1, day: 2 },
] as const;
export const [DAY_FIRST, MONTH_FIRST, YEAR_FIRST] = ORDERS.keys();

type Three<Item> = readonly [Item, Item, Item];

/** A date as it is written, before its column settles the order and the century. */
export interface WrittenDate {
  readonly fields: Three<string>;
  /** What follows each field. */
  readonly gaps: Three<string>;
  /** The month, from 1, if it has a name; and its field. */
  readonly named?: { readonly month: number; readonly at: number; readonly ordinal: string };
  /** With what parts it from the date, which it precedes unless it is in brackets or in Japanese. */
  readonly weekday?: { readonly word: string; readonly place: number; readonly gap: string };
  /** The text after the date. */
  readonly rest: string;
}

export interface DateStyle {
  /** A place in `ORDERS`. */
  readonly order: number;
  readonly gaps: Three<string>;
  readonly isDayPadded: boolean;
  readonly isMonthPadded: boolean;
  readonly hasCentury: boolean;
  readonly months?: readonly string[];
  /** "th" for English ordinals, or what follows the first of a month alone. */
  readonly ordinal: string;
  readonly weekday?: { readonly names: readonly string[]; readonly gap: string };
}

const WORD = String.raw`[^\d\s,./'()-]{3,12}(?:\.(?=[ ,]))?`;
const ORDINAL = '(st|nd|rd|th|ST|ND|RD|TH|er|º|°|)';
const NUMERIC = /^(\d{1,4})([-/.年년] ?| )(\d{1,2})([-/.月월] ?| )(\d{1,4})([日일]|\.(?= |$)|)/;
const COMPACT = /^(?:((?:19|20)\d\d)([01]\d)([0-3]\d)|(\d\d)(\d\d)((?:19|20)?\d\d))(?!\d)/;
const NAME_SECOND = new RegExp(
  String.raw`^(\d{1,4})${ORDINAL}( (?:de|of) |\.? ?|[-/])(${WORD})( del? | '|,? ?|\.?[-/]|\.)(\d{1,4})( [гr]\.|)`,
);
const NAME_FIRST = new RegExp(String.raw`^(${WORD})([-/. ]?)(\d{1,2})${ORDINAL}(,? '?|[-/.,])(\d{2,4})`);
const ARTICLE = /^(?:den|the|le) (?=\d)/i;
const WEEKDAY_BEFORE = /^([^\d\s,]{2,13})(,? (?:den |the |le )?)/;
const WEEKDAY_AFTER = /^(?:( ?\()([^\d\s)]{1,9})\)|( ?)(.曜日))/;

/** The year before the first of each Japanese era. */
const ERAS: Readonly<Record<string, number>> = { 令和: 2018, 平成: 1988, 昭和: 1925 };
const ERA = /^(令和|平成|昭和)(\d{1,2}|元)(?=年)/;

/** Whether a date's first field is marked as its year. */
export const hasYearMark = ({ gaps }: Pick<WrittenDate, 'gaps'>): boolean =>
  gaps[0][0] === '年' || gaps[0][0] === '년';

function parseNumeric(text: string): WrittenDate | undefined {
  const match = NUMERIC.exec(text);
  if (match) {
    const date: WrittenDate = {
      fields: [match[1], match[3], match[5]],
      gaps: [match[2], match[4], match[6]],
      rest: text.slice(match[0].length),
    };
    // Nordic hands write "2/5 2017" and "2/5-17".
    const isNordic = match[2] === '/' && (match[4] === '-' || (match[4] === ' ' && match[5].length === 4));
    return match[2] === match[4] || isNordic || hasYearMark(date) ? date : undefined;
  }
  const [digits, ...fields] = COMPACT.exec(text)?.filter(Boolean) ?? [];
  if (digits === undefined) return undefined;
  return { fields: [fields[0], fields[1], fields[2]], gaps: ['', '', ''], rest: text.slice(digits.length) };
}

function parseNamed(text: string): WrittenDate | undefined {
  const second = NAME_SECOND.exec(text);
  const match = second ?? NAME_FIRST.exec(text);
  const place = match ? months.placeOf(match[second ? 4 : 1]) : undefined;
  if (!match || place === undefined) return undefined;
  const rest = text.slice(match[0].length);
  const named = { month: place + 1, at: second ? 1 : 0, ordinal: match[second ? 2 : 4] };
  return second
    ? { fields: [match[1], match[4], match[6]], gaps: [match[3], match[5], match[7]], named, rest }
    : { fields: [match[1], match[3], match[6]], gaps: [match[2], match[5], ''], named, rest };
}

const parseFields = (text: string) => parseNumeric(text) ?? parseNamed(text);

function withWeekday(date: WrittenDate, word: string, gap: string, rest: string): WrittenDate | undefined {
  const place = weekdays.placeOf(word);
  return place === undefined ? undefined : { ...date, weekday: { word, place, gap }, rest };
}

/** The date with which a text starts. */
export function parseDate(text: string): WrittenDate | undefined {
  if (text[0] > '9') {
    if (ARTICLE.test(text)) return parseFields(text.replace(ARTICLE, ''));
    const before = WEEKDAY_BEFORE.exec(text);
    const date = before && parseFields(text.slice(before[0].length));
    const dated = date && withWeekday(date, before[1], before[2], date.rest);
    if (dated) return dated;
    const era = ERA.exec(text);
    if (era) return parseDate(ERAS[era[1]] + (Number(era[2]) || 1) + text.slice(era[0].length));
  }
  const date = parseFields(text);
  const after = date?.rest && WEEKDAY_AFTER.exec(date.rest);
  return after
    ? withWeekday(date, after[2] ?? after[4], after[1] ?? after[3], date.rest.slice(after[0].length))
    : date;
}

/** Whether the day and the month are padded, the usual ways first. */
const NUMERIC_PADDINGS = [
  [true, true],
  [false, false],
  [false, true],
  [true, false],
];
const NAMED_PADDINGS = [
  [false, false],
  [true, false],
];

/** The styles that a date may have in an order, plainest first, and some that it has not. */
export function dateStyles({ fields, gaps, named, weekday }: WrittenDate, order: number): DateStyle[] {
  const paddings = named ? NAMED_PADDINGS : NUMERIC_PADDINGS.slice(0, gaps[0] === '' ? 1 : undefined);
  const monthLists = named ? months.listsWith(fields[named.at]) : [undefined];
  const weekdayLists = weekday ? weekdays.listsWith(weekday.word) : [undefined];
  return paddings.flatMap(([isDayPadded, isMonthPadded]) =>
    monthLists.flatMap((monthNames) =>
      weekdayLists.map((names) => ({
        order,
        gaps,
        isDayPadded,
        isMonthPadded,
        hasCentury: fields[ORDERS[order].year].length === 4,
        months: monthNames,
        ordinal: named?.ordinal.replace(/st|nd|rd/, 'th') ?? '',
        weekday: weekday && names && { names, gap: weekday.gap },
      })),
    ),
  );
}

function ordinalOf(day: number, ordinal: string): string {
  if (ordinal !== 'th') return day === 1 ? ordinal : '';
  return (day < 11 || day > 13 ? ['th', 'st', 'nd', 'rd'][day % 10] : undefined) ?? 'th';
}

export function printDate(date: Day, style: DateStyle): string {
  const { gaps, weekday, order } = style;
  const year = style.hasCentury ? `${date.year}` : twoDigits(date.year % 100);
  const month = style.months?.[date.month - 1] ?? (style.isMonthPadded ? twoDigits(date.month) : date.month);
  const day = (style.isDayPadded ? twoDigits(date.day) : date.day) + ordinalOf(date.day, style.ordinal);
  const first = order === DAY_FIRST ? day : order === MONTH_FIRST ? month : year;
  const second = order === MONTH_FIRST ? day : month;
  const text = first + gaps[0] + second + gaps[1] + (order === YEAR_FIRST ? day : year) + gaps[2];
  if (!weekday) return text;
  const name = weekday.names[weekdayOf(date)];
  if (weekday.gap.endsWith('(')) return `${text}${weekday.gap}${name})`;
  return name.endsWith('曜日') ? text + weekday.gap + name : name + weekday.gap + text;
}
