import type { Texts } from '../texts';
import { DECIMAL } from './compare-values';
import { inTurns, takeTurns } from './in-turns';
import { isDigit, ZERO } from './text-parts';

const KEY_BYTES = 64;
/** As the collator has them, before digits and letters. */
const SIGNS = '\t\n\v\f\r _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$';
const MOST_DIGITS = 40;

// The bytes of a key, ascending. 0 comes after its end.
const NUMBER = 0;
const TEXT = 1;
/** Plus their count, this leads a run of digits. Letters follow as they are, in lower case. */
const DIGITS = SIGNS.length + 1;
const NOT_ASCII = 255;

const WEIGHTS = Uint8Array.from(
  { length: 128 },
  (_, unit) => SIGNS.indexOf(String.fromCharCode(unit)) + 1 || unit | 32,
);
const BEYOND_ASCII = /[^\0-\x7f]/;

/** Writes bytes that compare much as the value does, and gives how many. */
function writeKey(value: string, key: Uint8Array): number {
  if (DECIMAL.test(value)) {
    const number = Number(value);
    key[0] = NUMBER;
    new DataView(key.buffer).setFloat64(1, -Math.abs(number));
    if (number < 0) for (let at = 1; at <= 8; at++) key[at] ^= 255;
    return 9;
  }
  const text = BEYOND_ASCII.test(value) ? value.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '') : value;
  let length = 0;
  key[length++] = TEXT;
  for (let at = 0; at < text.length && length < KEY_BYTES; ) {
    const unit = text.charCodeAt(at);
    if (isDigit(unit)) {
      const lead = length++;
      while (at < text.length && text.charCodeAt(at) === ZERO) at++;
      while (at < text.length && isDigit(text.charCodeAt(at))) key[length++] = text.charCodeAt(at++);
      key[lead] = DIGITS + Math.min(MOST_DIGITS, length - lead);
      continue;
    }
    if (unit < WEIGHTS.length) key[length++] = WEIGHTS[unit];
    else {
      key[length++] = NOT_ASCII;
      key[length++] = unit >> 8;
      key[length++] = unit;
    }
    at++;
  }
  return Math.min(length, KEY_BYTES);
}

/** Stably, by counting. */
function sortByByte(bytes: Uint8Array, order: Uint32Array, sorted: Uint32Array): void {
  const next = new Uint32Array(257);
  for (let index = 0; index < bytes.length; index++) next[bytes[index] + 1]++;
  for (let byte = 1; byte < next.length; byte++) next[byte] += next[byte - 1];
  for (let place = 0; place < order.length; place++) sorted[next[bytes[order[place]]]++] = order[place];
}

/** The codes, nearly as `compareValues` has them, at a fraction of the cost: a radix sort of short keys. */
export async function roughOrder(texts: Texts, codes: Uint32Array): Promise<Uint32Array> {
  const count = codes.length;
  const key = new Uint8Array(KEY_BYTES);
  const byDepth: Uint8Array[] = [];
  let [order, spare] = [new Uint32Array(count), new Uint32Array(count)];
  await inTurns(0, count, (start, end) => {
    for (let index = start; index < end; index++) {
      const length = writeKey(texts.at(codes[index]), key);
      while (byDepth.length < length) byDepth.push(new Uint8Array(count));
      for (let depth = 0; depth < length; depth++) byDepth[depth][index] = key[depth];
      order[index] = index;
    }
  });
  const giveWay = takeTurns();
  for (const bytes of byDepth.reverse()) {
    sortByByte(bytes, order, spare);
    [order, spare] = [spare, order];
    await giveWay();
  }
  return order.map((index) => codes[index]);
}
