import { BATCH, Dictionary, type TextBytes, type Texts } from '@emend/table';
import { viewOf } from '@emend/table/utf8';

const [CAPITAL, SMALL, DIGIT] = [...Buffer.from('Aa9')];
/** What stands for each byte. */
const SYMBOLS = Uint8Array.from({ length: 256 }, (_, byte) =>
  String.fromCharCode(byte).replace(/[A-Z]/, 'A').replace(/[a-z]/, 'a').replace(/\d/, '9').charCodeAt(0),
);

/** Gives where it ends in `into`. */
function writeSkeleton(
  bytes: Uint8Array,
  start: number,
  end: number,
  into: Uint8Array,
  from: number,
): number {
  let [next, previous, run] = [from, -1, 0];
  for (let at = start; at < end; at++) {
    const symbol = SYMBOLS[bytes[at]];
    run = symbol === previous ? run + 1 : 0;
    previous = symbol;
    const isSpare = symbol === CAPITAL ? run > 1 : run > 0 && (symbol === SMALL || symbol === DIGIT);
    if (!isSpare) into[next++] = symbol;
  }
  return next;
}

/**
 * Values with each run of ASCII digits cut to "9", of small letters to "a", and of capitals to "A" or "AA". Most traits of
 * a value are those of its skeleton, and a million values may have a few hundred. O(bytes), and it makes no strings.
 */
export function skeletonsOf(values: Texts): { skeletons: TextBytes; skeletonOf: Uint32Array } {
  const dictionary = new Dictionary(true);
  const skeletonOf = new Uint32Array(values.length);
  const ends = new Uint32Array(BATCH + 1);
  let [batch, code] = [new Uint8Array(), 0];
  for (const { bytes, starts, length } of values.parts()) {
    for (let first = 0; first < length; first += BATCH) {
      const count = Math.min(BATCH, length - first);
      const size = starts[first + count] - starts[first];
      if (batch.length < size) batch = new Uint8Array(size);
      for (let at = 0; at < count; at++)
        ends[at + 1] = writeSkeleton(bytes, starts[first + at], starts[first + at + 1], batch, ends[at]);
      dictionary.encode({ view: viewOf(batch), starts: ends }, 0, 1, skeletonOf.subarray(code, code + count));
      code += count;
    }
  }
  return { skeletons: dictionary.finish(values.parts().every((part) => part.isWellFormed)), skeletonOf };
}

/** Each value's `length`, from its bytes. */
export function lengthsOf(values: Texts): Float64Array {
  const lengths = new Float64Array(values.length);
  let code = 0;
  for (const { bytes, starts, length } of values.parts()) {
    for (let place = 0; place < length; place++) {
      let units = starts[place + 1] - starts[place];
      for (let at = starts[place], end = starts[place + 1]; at < end; at++) {
        // A character of four bytes takes two units, and any other takes one.
        if (bytes[at] >= 0x80) units += Number(bytes[at] >= 0xf0) - Number(bytes[at] < 0xc0);
      }
      lengths[code++] = units;
    }
  }
  return lengths;
}
