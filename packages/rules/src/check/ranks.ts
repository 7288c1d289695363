import type { Texts } from '@emend/table';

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

interface Sorting {
  readonly words: Int32Array;
  readonly order: Int32Array;
}

const DIGIT_BITS = 11;
const LAST_DIGIT = (1 << DIGIT_BITS) - 1;

function sortByDigit({ words, order }: Sorting, into: Sorting, shift: number): void {
  const next = new Int32Array(LAST_DIGIT + 2);
  for (let at = 0; at < words.length; at++) next[((words[at] >>> shift) & LAST_DIGIT) + 1]++;
  for (let digit = 1; digit <= LAST_DIGIT; digit++) next[digit] += next[digit - 1];
  for (let at = 0; at < words.length; at++) {
    const place = next[(words[at] >>> shift) & LAST_DIGIT]++;
    into.words[place] = words[at];
    into.order[place] = order[at];
  }
}

/** A radix sort. Each word moves with its index, so that memory is read in order. */
function numberOrder(numbers: Float64Array): Int32Array {
  const empty = (): Sorting => ({
    words: new Int32Array(numbers.length),
    order: new Int32Array(numbers.length),
  });
  let [sorted, spare] = [empty(), empty()];
  for (let at = 0; at < numbers.length; at++) sorted.order[at] = at;
  for (const words of sortableWords(numbers).reverse()) {
    for (let at = 0; at < numbers.length; at++) sorted.words[at] = words[sorted.order[at]];
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      sortByDigit(sorted, spare, shift);
      [sorted, spare] = [spare, sorted];
    }
  }
  return sorted.order;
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

/** Numbers that compare as the texts do, for one list after another. */
export function textRanks(lists: readonly Texts[]): Float64Array {
  const texts = lists.flatMap((list) => Array.from({ length: list.length }, (_, code) => list.at(code)));
  const order = new Uint32Array(texts.length)
    .map((_, at) => at)
    .sort((a, b) => (texts[a] < texts[b] ? -1 : Number(texts[a] !== texts[b])));
  const ranks = new Float64Array(texts.length);
  for (let at = 1; at < order.length; at++)
    ranks[order[at]] = ranks[order[at - 1]] + Number(texts[order[at]] !== texts[order[at - 1]]);
  return ranks;
}
