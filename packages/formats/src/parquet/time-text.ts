// Each way to spell a time, and its reverse, which gives nothing for a text that it could only round or guess at.

export const DAY_MS = 86_400_000;
const DATE = /^\d{4}-\d\d-\d\d$/;
const MOMENT =
  /^(.{10})(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?(Z|([+-])([01]\d|2[0-3]):([0-5]\d))?)?$/;
const CLOCK = /^(-?)(\d+):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?$/;
const INTERVAL = /^P(\d+)M(\d+)DT(\d+)(?:\.(\d{1,3}))?S$/;

/** To the second. Nothing for the likes of "infinity", which is stored as the largest number. */
const isoText = (milliseconds: number): string | undefined =>
  (new Date(milliseconds).toJSON() as string | null)?.slice(0, -'.000Z'.length);

const POWERS = Array.from({ length: 10 }, (_, digits) => 10n ** BigInt(digits));
const perSecond = (digits: number): bigint => POWERS[digits];
const fractionText = (ticks: bigint, digits: number): string =>
  `.${String(ticks).padStart(digits, '0')}`.replace(/\.?0+$/, '');

export const dateText = (days: number): string => isoText(days * DAY_MS)?.split('T')[0] ?? String(days);

export function parseDate(text: string): number | undefined {
  const time = DATE.test(text) ? Date.parse(text) : Number.NaN;
  // The 30th of February would be taken for a day in March.
  return new Date(time).getUTCDate() === Number(text.slice(8)) ? time / DAY_MS : undefined;
}

export function timestampText(ticks: bigint, digits: number, isUtc: boolean): string {
  const second = perSecond(digits);
  const rest = ((ticks % second) + second) % second;
  const seconds = isoText(Number((ticks - rest) / second) * 1000);
  return seconds === undefined ? String(ticks) : seconds + fractionText(rest, digits) + (isUtc ? 'Z' : '');
}

/** An instant must say its zone, and a local time must not. */
export function parseTimestamp(text: string, digits: number, isUtc: boolean): bigint | undefined {
  const [, date = '', hours = 0, minutes = 0, seconds = 0, fraction = '', zone, sign, ...offset] =
    MOMENT.exec(text) ?? [];
  const days = parseDate(date);
  if (days === undefined || isUtc !== (zone !== undefined)) return undefined;
  const ahead = sign ? Number(sign + offset[0]) * 60 + Number(sign + offset[1]) : 0;
  const allMinutes = (days * 24 + Number(hours)) * 60 + Number(minutes) - ahead;
  return ticksOf(BigInt(allMinutes * 60 + Number(seconds)), fraction, digits);
}

function ticksOf(seconds: bigint, fraction: string, digits: number): bigint | undefined {
  if (fraction === '') return seconds * perSecond(digits);
  if (/[1-9]/.test(fraction.slice(digits))) return undefined;
  return seconds * perSecond(digits) + BigInt(fraction.slice(0, digits).padEnd(digits, '0'));
}

/** In hours, however many: 36:00:00. A time of day is the duration since midnight. */
export function durationText(ticks: bigint, digits: number): string {
  const length = ticks < 0n ? -ticks : ticks;
  const seconds = length / perSecond(digits);
  const parts = [seconds / 3600n, (seconds / 60n) % 60n, seconds % 60n].map((part) =>
    String(part).padStart(2, '0'),
  );
  return (ticks < 0n ? '-' : '') + parts.join(':') + fractionText(length % perSecond(digits), digits);
}

export function parseDuration(text: string, digits: number): bigint | undefined {
  const [, sign, hours, minutes, seconds = '0', fraction = ''] = CLOCK.exec(text) ?? [];
  if (hours === undefined) return undefined;
  const ticks = ticksOf(
    BigInt(hours) * 3600n + BigInt(Number(minutes) * 60 + Number(seconds)),
    fraction,
    digits,
  );
  return ticks && sign ? -ticks : ticks;
}

/** Months, days and milliseconds. Neither of the first two has a fixed length, so with them it is in ISO 8601. */
export function intervalText(bytes: Uint8Array): string {
  const [months, days, milliseconds] = [0, 4, 8].map((at) => Buffer.from(bytes).readUInt32LE(at));
  return months + days === 0
    ? durationText(BigInt(milliseconds), 3)
    : `P${months}M${days}DT${milliseconds / 1000}S`;
}

export function parseInterval(text: string): Uint8Array | undefined {
  const [, months = 0, days = 0, seconds, fraction = ''] = INTERVAL.exec(text) ?? [];
  const milliseconds = seconds === undefined ? parseDuration(text, 3) : seconds + fraction.padEnd(3, '0');
  const parts = [months, days, milliseconds].map(Number);
  if (!parts.every((part) => part >>> 0 === part)) return undefined;
  const bytes = Buffer.alloc(12);
  for (const [index, part] of parts.entries()) bytes.writeUInt32LE(part, 4 * index);
  return bytes;
}
