// Each way to spell a time, and its reverse, which gives nothing for a text that it could only round or guess at.

export const DAY_MS = 86_400_000;
const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):[\d:.]+)(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)?)?$/;
const CLOCK = /^(-?)(\d+):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?$/;
const INTERVAL = /^P(\d+)M(\d+)DT(\d+)(?:\.(\d{1,3}))?S$/;

/** To the second. Nothing for the likes of "infinity", which is stored as the largest number. */
const isoText = (milliseconds: number): string | undefined =>
  (new Date(milliseconds).toJSON() as string | null)?.slice(0, -'.000Z'.length);

const perSecond = (digits: number): bigint => 10n ** BigInt(digits);
const fractionText = (ticks: bigint, digits: number): string =>
  `.${String(ticks).padStart(digits, '0')}`.replace(/\.?0+$/, '');

export const dateText = (days: number): string => isoText(days * DAY_MS)?.split('T')[0] ?? String(days);

export function parseDate(text: string): number | undefined {
  const days = Date.parse(text) / DAY_MS;
  return Number.isInteger(days) && dateText(days) === text ? days : undefined;
}

export function timestampText(ticks: bigint, digits: number, isUtc: boolean): string {
  const second = perSecond(digits);
  const rest = ((ticks % second) + second) % second;
  const seconds = isoText(Number((ticks - rest) / second) * 1000);
  return seconds === undefined ? String(ticks) : seconds + fractionText(rest, digits) + (isUtc ? 'Z' : '');
}

/** An instant must say its zone, and a local time must not. */
export function parseTimestamp(text: string, digits: number, isUtc: boolean): bigint | undefined {
  const [, date = '', clock = '0:00', zone] = MOMENT.exec(text) ?? [];
  const [days, ticks] = [parseDate(date), parseDuration(clock, digits)];
  if (days === undefined || ticks === undefined || isUtc !== (zone !== undefined)) return undefined;
  const offset = parseDuration(zone?.replace('+', '') ?? '', digits) ?? 0n;
  return BigInt((days * DAY_MS) / 1000) * perSecond(digits) + ticks - offset;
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
  if (hours === undefined || /[1-9]/.test(fraction.slice(digits))) return undefined;
  const whole = BigInt(hours) * 3600n + BigInt(Number(minutes) * 60 + Number(seconds));
  return BigInt(sign + whole + fraction.slice(0, digits).padEnd(digits, '0'));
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
