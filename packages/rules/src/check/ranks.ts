import { gathered, sortByGroup } from '../groups';

/** Two 32-bit words a number, high then low, which sort as the numbers do. */
function sortableWords(numbers: Float64Array): [Int32Array, Int32Array] {
  const [high, low] = [new Int32Array(numbers.length), new Int32Array(numbers.length)];
  const bits = new DataView(new ArrayBuffer(8));
  for (let at = 0; at < numbers.length; at++) {
    bits.setFloat64(0, numbers[at]);
    // The bits of a negative number run backwards, and the sign bit would put it last.
    const flip = bits.getInt32(0) >> 31;
    high[at] = bits.getInt32(0) ^ (flip | 0x80000000);
    low[at] = bits.getInt32(4) ^ flip;
  }
  return [high, low];
}

/** A radix sort, since sorting indexes by comparison takes several times as long. */
function numberOrder(numbers: Float64Array): Int32Array {
  let order: Int32Array = new Int32Array(numbers.length);
  for (let at = 0; at < order.length; at++) order[at] = at;
  const width = numbers.length < 2 ** 12 ? 8 : 16;
  const digits = new Int32Array(numbers.length);
  for (const words of sortableWords(numbers).reverse()) {
    for (let shift = 0; shift < 32; shift += width) {
      for (let at = 0; at < order.length; at++)
        digits[at] = (words[order[at]] >>> shift) & ((1 << width) - 1);
      order = gathered(order, sortByGroup({ of: digits, count: 1 << width }).rows);
    }
  }
  return order;
}

/** Whole numbers below the list's length that compare as the numbers do. */
export function numberRanks(numbers: Float64Array): Int32Array {
  const order = numberOrder(numbers);
  const ranks = new Int32Array(numbers.length);
  for (let at = 1, rank = 0; at < order.length; at++) {
    if (numbers[order[at]] !== numbers[order[at - 1]]) rank++;
    ranks[order[at]] = rank;
  }
  return ranks;
}

/** Numbers that compare as the texts do. */
export function textRanks(texts: readonly string[]): Float64Array {
  const rankOf = new Map(texts.toSorted().map((text, rank) => [text, rank]));
  return new Float64Array(texts.map((text) => rankOf.get(text) as number));
}
