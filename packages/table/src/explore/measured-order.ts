import { takeTurns } from './in-turns';

const DIGIT_BITS = 16;
const DIGITS = 64 / DIGIT_BITS;
const ALL_BITS = 2 ** DIGIT_BITS - 1;
const SIGN_BIT = 2 ** (DIGIT_BITS - 1);

/** The codes of `order` by their measures, and then those that have none. Equals keep their order: it is a radix sort. */
export async function orderByMeasure(order: Uint32Array, byCode: Float64Array): Promise<Uint32Array> {
  const measures = new Float64Array(order.length);
  for (let place = 0; place < order.length; place++) measures[place] = byCode[order[place]];
  const doubles = new Uint16Array(measures.buffer, measures.byteOffset, DIGITS * measures.length);
  const digits = new Uint16Array(measures.length);
  let [sorted, spare] = [order.map((_, place) => place), new Uint32Array(order.length)];
  const giveWay = takeTurns();
  for (let depth = 0; depth < DIGITS; depth++) {
    const next = new Uint32Array(ALL_BITS + 2);
    // A little-endian double's bits compare as it does, once a negative one's are flipped and another's sign is set.
    const flip = depth === DIGITS - 1 ? SIGN_BIT : 0;
    for (let at = 0; at < measures.length; at++) {
      const amount = measures[at];
      const digit = doubles[DIGITS * at + depth];
      digits[at] = Number.isNaN(amount) ? ALL_BITS : amount < 0 ? ~digit : digit | flip;
      next[digits[at] + 1]++;
    }
    await giveWay();
    for (let digit = 1; digit < next.length; digit++) next[digit] += next[digit - 1];
    for (let place = 0; place < sorted.length; place++) spare[next[digits[sorted[place]]]++] = sorted[place];
    [sorted, spare] = [spare, sorted];
    await giveWay();
  }
  return sorted.map((place) => order[place]);
}
