import type { TextBytes } from '../text-bytes';
import type { Texts } from '../texts';
import { inTurns } from './in-turns';

/** Works in turns through the texts from code `from` on, as bytes. A text's code is its place in its part plus `first`. */
export async function inTextTurns(
  texts: Texts,
  from: number,
  work: (part: TextBytes, start: number, end: number, first: number) => void,
): Promise<void> {
  let first = 0;
  for (const part of texts.parts()) {
    await inTurns(Math.max(0, from - first), part.length, (start, end) => work(part, start, end, first));
    first += part.length;
  }
}

/** Of the character that starts with this byte. */
export const sizeOf = (lead: number): number => (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);

export function pointAt(bytes: Uint8Array, at: number): number {
  const lead = bytes[at];
  if (lead < 0x80) return lead;
  const size = sizeOf(lead);
  let point = lead & (0x7f >> size);
  for (let next = 1; next < size; next++) point = (point << 6) | (bytes[at + next] & 0x3f);
  return point;
}

export const ZERO = 48;
export const isDigit = (byte: number): boolean => byte >= ZERO && byte < ZERO + 10;

const [MINUS, POINT] = [45, 46];
/** So many digits are a whole number that a double holds, so one division rounds it as `Number` would. */
const EXACT_DIGITS = 15;
const POWERS = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** The number that a text is, if it matches `DECIMAL`, and else NaN. */
export function decimalAt(part: TextBytes, place: number): number {
  const { bytes, starts } = part;
  const end = starts[place + 1];
  const isNegative = starts[place] < end && bytes[starts[place]] === MINUS;
  let whole = 0;
  let digits = 0;
  let point = -1;
  for (let at = starts[place] + Number(isNegative); at < end; at++) {
    const byte = bytes[at];
    if (isDigit(byte)) {
      whole = 10 * whole + (byte - ZERO);
      digits++;
    } else if (byte === POINT && point < 0) point = digits;
    else return Number.NaN;
  }
  if (digits === 0) return Number.NaN;
  if (digits > EXACT_DIGITS) return Number(part.at(place));
  const size = point < 0 ? whole : whole / POWERS[digits - point];
  return isNegative ? -size : size;
}
