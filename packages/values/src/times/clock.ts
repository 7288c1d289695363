import { twoDigits } from './calendar';

export interface Time {
  /** Since midnight. */
  readonly seconds: number;
  /** The decimals of a second, with no zero at the end. */
  readonly fraction: string;
  /** The offset from UTC as "+01:00", or a zone's abbreviation. */
  readonly zone: string | undefined;
}

interface ZoneStyle {
  readonly gap: string;
  /** What stands for no offset, if it is not digits. */
  readonly utc: string;
  readonly colon: string;
}

export interface ClockStyle {
  readonly prefix: string;
  readonly isPadded: boolean;
  /** What follows the hours, the minutes if there are seconds, and the seconds if there are decimals. */
  readonly marks: readonly [string, string, string];
  /** How many of hours, minutes and seconds are shown, at the fewest and at the most. */
  readonly fewest: number;
  readonly most: number;
  readonly decimals: number;
  /** With their space, if any. */
  readonly meridiems?: readonly [am: string, pm: string];
  readonly suffix: string;
  readonly zone?: ZoneStyle;
}

export interface WrittenClock {
  readonly time: Time;
  /** Whether it could be in either half of the day, as "5:30" could. */
  readonly isHalfOpen: boolean;
  /** Whether it could only be from a 24-hour clock. */
  readonly isFullDay: boolean;
  readonly hasMeridiem: boolean;
  readonly match: RegExpExecArray;
}

export const SECONDS_PER_DAY = 86_400;
export const UTC = '+00:00';

const CLOCK = new RegExp(
  [
    String.raw`^([Kk]lo?\.? ?|午[前後] ?|)(\d{1,2})`,
    String.raw`(?:( h |[:.hH時时u])(?:(\d(?=分)|\d\d)(?:([:.m分])(\d(?=秒)|\d\d)(?:([.,])(\d{1,9}))?)?)?)?`,
    String.raw`( ?[AaPp](?:\.? ?[Mm]\.?)?(?![A-Za-z])|)( Uhr| uur| ?h(?:rs?|s)?\.?|min|[分秒s]|)`,
    String.raw`(?:( ?)(Z|UTC|GMT|(?:UTC|GMT)?[-+−](?:0\d|1[0-4])(?::?(?:00|30|45))?|[A-Z]{1,3}[SDE]T))?$`,
  ].join(''),
);
const NAMED = new Map([
  ['noon', '12:00 pm'],
  ['midday', '12:00 pm'],
  ['midnight', '12:00 am'],
]);

function zoneOf(text: string): string {
  if (text === 'Z' || text === 'UTC' || text === 'GMT') return UTC;
  const [, sign, hours, minutes = '00'] = /([-+−])(\d\d):?(\d\d)?/.exec(text) ?? [];
  if (sign === undefined) return text;
  return `${sign === '+' || hours + minutes === '0000' ? '+' : '-'}${hours}:${minutes}`;
}

export function parseClock(text: string): WrittenClock | undefined {
  const match = CLOCK.exec(text);
  if (!match) {
    const digits = NAMED.get(text.toLowerCase().replace(/^12 /, ''));
    return digits === undefined ? undefined : parseClock(digits);
  }
  const {
    1: prefix,
    2: hourDigits,
    3: mark,
    4: minute,
    6: second,
    8: fraction = '',
    9: meridiem,
    10: suffix,
    12: zone,
  } = match;
  const isJapanese = prefix[0] === '午';
  const hasMeridiem = meridiem !== '' || isJapanese;
  let hour = Number(hourDigits);
  // A bare "5" or "5." is no time, and nor is "5a" or "5min".
  if (
    minute === undefined &&
    (mark ? /[:.]/.test(mark) : !prefix && !/m/i.test(meridiem) && !/h|uur/.test(suffix))
  )
    return undefined;
  if (hour > 23 || Number(minute) > 59 || Number(second) > 59) return undefined;
  const isAfternoon = isJapanese ? prefix[1] === '後' : hasMeridiem && /p/i.test(meridiem);
  if (hasMeridiem && (hour > 12 ? !isAfternoon : hour === 0 && isAfternoon && !isJapanese)) return undefined;
  if (hasMeridiem) hour = (hour % 12) + (isAfternoon ? 12 : 0);
  const isFullDay = !hasMeridiem && (hour > 12 || hourDigits[0] === '0');
  return {
    time: {
      seconds: hour * 3600 + Number(minute ?? 0) * 60 + Number(second ?? 0),
      fraction: fraction === '' ? '' : fraction.replace(/0+$/, ''),
      zone: zone && zoneOf(zone),
    },
    isHalfOpen: !hasMeridiem && !isFullDay && prefix + suffix === '' && mark === ':',
    isFullDay,
    hasMeridiem,
    match,
  };
}

function zoneStyles(gap: string, zone: string | undefined): (ZoneStyle | undefined)[] {
  if (zone === undefined) return [undefined];
  if (!/\d/.test(zone)) return [{ gap, utc: zone, colon: ':' }];
  return ['', 'Z'].map((utc) => ({ gap, utc, colon: zone.includes(':') ? ':' : '' }));
}

/** A clock's styles, plainest first, and some that it has not. */
export function clockStyles({ match }: WrittenClock): ClockStyle[] {
  const [
    ,
    prefix,
    ,
    mark = ':',
    minute,
    secondMark = mark,
    second,
    point = '.',
    fraction = '',
    meridiem,
    suffix,
    gap,
    zone,
  ] = match;
  const half = (letter: string) =>
    meridiem.replace(/[ap]/i, (old) => (old < 'a' ? letter.toUpperCase() : letter));
  const shown = second !== undefined ? 3 : minute !== undefined ? 2 : 1;
  // "15h30" may stand beside "15h", and "3:30pm" beside "3pm".
  const mayBeShort = shown === 2 && (meridiem !== '' || !/[:.]/.test(mark));
  return (meridiem ? [false, true] : [true, false]).flatMap((isPadded) =>
    (mayBeShort ? [2, 1] : [shown]).flatMap((fewest) =>
      [...new Set([fraction.length, 0])].flatMap((decimals) =>
        zoneStyles(gap, zone).map((zoneStyle) => ({
          prefix: prefix.replace('後', '前'),
          isPadded,
          marks: [mark, secondMark, point] as const,
          fewest,
          most: Math.max(shown, 2),
          decimals,
          meridiems: meridiem === '' ? undefined : ([half('a'), half('p')] as const),
          suffix,
          zone: zoneStyle,
        })),
      ),
    ),
  );
}

function printZone(zone: string, { gap, utc, colon }: ZoneStyle): string {
  if (utc !== '' && zone === zoneOf(utc)) return gap + utc;
  return /\d/.test(zone) ? gap + zone.replace(':', colon) : ` ${zone}`;
}

/** `zone` is the one to print, if the style has one. */
export function printClock(
  { seconds, fraction }: Time,
  zone: string | undefined,
  style: ClockStyle,
): string | undefined {
  const { prefix, marks, meridiems } = style;
  const needed = seconds % 60 !== 0 || fraction !== '' ? 3 : seconds % 3600 !== 0 ? 2 : 1;
  if (needed > style.most) return undefined;
  const shown = Math.max(needed, style.fewest);
  const fullHour = Math.floor(seconds / 3600);
  const hour = meridiems ? fullHour % 12 || 12 : prefix[0] === '午' ? fullHour % 12 : fullHour;
  let text = prefix && fullHour >= 12 ? prefix.replace('前', '後') : prefix;
  text += style.isPadded ? twoDigits(hour) : hour;
  if (shown > 1) text += marks[0] + twoDigits(Math.floor(seconds / 60) % 60);
  else if (marks[0] !== ':' && marks[0] !== '.') text += marks[0].trimEnd();
  if (shown > 2) text += marks[1] + twoDigits(seconds % 60);
  if (fraction !== '' || style.decimals > 0) text += marks[2] + fraction.padEnd(style.decimals, '0');
  if (meridiems) text += meridiems[fullHour < 12 ? 0 : 1];
  if (shown > 1 || !/^(?:min|分)$/.test(style.suffix)) text += style.suffix;
  if (!style.zone) return text;
  return zone === undefined ? undefined : text + printZone(zone, style.zone);
}

/** A spreadsheet's time, from the decimals of a day: the roundest that they could stand for. */
export function timeOfFraction(decimals: string): Time | undefined {
  const exact = Number(`0.${decimals}`) * SECONDS_PER_DAY;
  const slack = (SECONDS_PER_DAY / 2) * 10 ** -Math.min(decimals.length, 9) + 1e-6;
  const seconds = [60, 1]
    .map((step) => Math.round(exact / step) * step)
    .find((round) => Math.abs(round - exact) <= slack && round < SECONDS_PER_DAY);
  return seconds === undefined ? undefined : { seconds, fraction: '', zone: undefined };
}
