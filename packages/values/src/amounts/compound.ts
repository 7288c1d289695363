import type { Decimal } from './decimal';
import { type Converter, inflect, type Units } from './units';

/** An amount in several units, largest first: "1h 45m", "5'11"", "PT1H45M", "1:45". */
export interface Compound {
  readonly prefix: string;
  readonly parts: readonly Part[];
  /** In the last part's unit. */
  readonly value: Decimal;
  /** "1:45" is given in hours and minutes, but may be in minutes and seconds. */
  readonly isAmbiguous: boolean;
}

interface Part {
  readonly unit: string;
  /** What follows the digits, and what parts that from the next digits. */
  readonly mark: string;
  readonly gap: string;
  /** The fewest digits that it may have been padded to. */
  readonly widths: readonly number[];
}

export interface CompoundStyle {
  readonly prefix: string;
  readonly parts: readonly (Omit<Part, 'widths'> & { readonly width: number })[];
  /** Whether "0h 15m" and "2h 0m" keep their zeros. */
  readonly hasFirstZero: boolean;
  readonly hasLaterZeros: boolean;
}

const MAX_LENGTH = 50;
const COMPOUND = /^(?:PT?\d+[DHMS]|\d+[^\d.,]\D*\d)/;
const PART = /(\d{1,6})( ?[^\d\s,T]*)(T|,? (?:and |und |et |e |y )?|)/y;
const COLONS = /^\d+(?::[0-5]\d){1,2}$/;
const CLOCK_UNITS = ['h', 'min', 's'];
/** What "1h45" and "5'11" leave unsaid. */
const NEXT_UNITS: Readonly<Record<string, string>> = { h: 'min', min: 's', ft: 'in', m: 'cm', kg: 'g' };

export function parseCompound(text: string, units: Units, convert: Converter): Compound | undefined {
  if (text.length > MAX_LENGTH || !COMPOUND.test(text)) return undefined;
  const prefix = /^P?T?/.exec(text)?.[0] ?? '';
  const isClock = COLONS.test(text) && units.unitOf('h', false) === 'h';
  const parts: Part[] = [];
  let value = 0;
  for (PART.lastIndex = prefix.length; PART.lastIndex < text.length; ) {
    const [, digits, mark, gap] = PART.exec(text) ?? [];
    if (digits === undefined) return undefined;
    const previous = parts.at(-1)?.unit;
    const named = mark === '' ? NEXT_UNITS[previous ?? ''] : units.unitOf(mark.trim(), false);
    const unit = isClock ? CLOCK_UNITS[parts.length] : named;
    // Before its T, an ISO duration's M is months.
    if (unit === undefined || (prefix === 'P' && unit !== 'd' && !text.includes('T'))) return undefined;
    if (previous !== undefined) {
      const ratio = Number(convert('1', previous, unit));
      if (!Number.isInteger(ratio) || ratio <= Math.max(1, Number(digits))) return undefined;
      value *= ratio;
    }
    value += Number(digits);
    const widths = digits.length !== 2 ? [1] : digits[0] === '0' || (isClock && previous) ? [2] : [1, 2];
    parts.push({ unit, mark, gap, widths });
  }
  if (!Number.isSafeInteger(value) || parts.at(-1)?.gap !== '') return undefined;
  return { prefix, parts, value: String(value), isAmbiguous: isClock && parts.length === 2 };
}

/** The other reading of "1:45". */
export const inSeconds = (compound: Compound): Compound => ({
  ...compound,
  parts: compound.parts.map((part, at) => ({ ...part, unit: CLOCK_UNITS[at + 1] })),
});

export function compoundStyles({ prefix, parts }: Compound): CompoundStyle[] {
  const layouts = parts.reduce<CompoundStyle['parts'][]>(
    (starts, { widths, ...part }) =>
      starts.flatMap((start) => widths.map((width) => [...start, { ...part, width }])),
    [[]],
  );
  const canDrop = parts.every(({ mark }) => mark !== ':');
  const choices = canDrop ? [false, true] : [true];
  // With no mark on its last part, "0h45" would be a bare number without its zero.
  const firstChoices = parts.at(-1)?.mark === '' ? [true] : choices;
  return layouts.flatMap((layout) =>
    firstChoices.flatMap((hasFirstZero) =>
      choices.map((hasLaterZeros) => ({ prefix, parts: layout, hasFirstZero, hasLaterZeros })),
    ),
  );
}

export function printCompound(
  value: Decimal,
  unit: string,
  { prefix, parts, hasFirstZero, hasLaterZeros }: CompoundStyle,
  convert: Converter,
): string | undefined {
  const smallest = parts[parts.length - 1].unit;
  let rest = Number(convert(value, unit, smallest));
  if (!Number.isSafeInteger(rest) || rest < 0) return undefined;
  let text = '';
  let gap = '';
  for (const part of parts) {
    const ratio = Number(convert('1', part.unit, smallest));
    const count = Math.floor(rest / ratio);
    rest -= count * ratio;
    const isShown = count > 0 || (text === '' ? hasFirstZero || ratio === 1 : hasLaterZeros);
    if (isShown) text += gap + String(count).padStart(part.width, '0') + inflect(part.mark, String(count));
    if (isShown || part.gap === 'T') gap = part.gap;
  }
  return prefix + text;
}
