export const SCALES = ['number', 'date'] as const;
export type Scale = (typeof SCALES)[number];

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const DATE = /^\d{4}-\d\d-\d\d($|[T ]\d\d:\d\d)/;
const DAY_MS = 86_400_000;

/** A plain number, or the day of an ISO date or time as it is written. NaN for anything else, even with a stray space. */
export function measure(value: string, scale: Scale): number {
  if (scale === 'number') {
    const number = NUMBER.test(value) ? Number(value) : Number.NaN;
    return Number.isFinite(number) ? number : Number.NaN;
  }
  if (!DATE.test(value)) return Number.NaN;
  const date = new Date(value.slice(0, 10));
  // 30 February is parsed as a day in March.
  return date.getUTCDate() === Number(value.slice(8, 10)) ? date.getTime() / DAY_MS : Number.NaN;
}

/** Reads a column's values as amounts, or as days since 1970 with any time as a fraction. */
export interface Ruler {
  readonly scale: Scale;
  /** The same whenever `measure` is. */
  readonly key: string;
  /** NaN for a value that is not on the scale. */
  measure(value: string): number;
}

export const plainRuler = (scale: Scale): Ruler => ({
  scale,
  key: scale,
  measure: (value) => measure(value, scale),
});

/** Text that `measure` reads as this amount. */
export const spell = (amount: number, scale: Scale): string =>
  scale === 'number' ? String(amount) : new Date(amount * DAY_MS).toISOString().slice(0, 10);
