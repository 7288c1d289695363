import { type Table, type Texts, textsOf } from '@emend/table';
import { emptyBits } from '@emend/table/bit-set';
import type { Marks, StrategyInput } from './strategy';

const MAX_CHARACTERS = 160;

/** Gives each value's code points, decoded from its bytes into an array that the next will use too. */
function forEachValue(
  values: Texts,
  visit: (code: number, points: Int32Array, length: number) => void,
): void {
  let [points, code] = [new Int32Array(), 0];
  for (const { bytes, starts, length } of values.parts()) {
    for (let place = 0; place < length; place++) {
      const end = starts[place + 1];
      if (points.length < end - starts[place]) points = new Int32Array(2 * (end - starts[place]));
      let count = 0;
      for (let at = starts[place]; at < end; at++) {
        const byte = bytes[at];
        if (byte < 0x80) points[count++] = byte;
        else if (byte < 0xc0) points[count - 1] = (points[count - 1] << 6) | (byte & 0x3f);
        else points[count++] = byte & (0xff >> Math.clz32(~byte << 24));
      }
      visit(code++, points, count);
    }
  }
}

/**
 * Raha's bag of characters (Mahdavi et al., SIGMOD 2019): for each character in the column, mark the cells that
 * contain it. Departures: characters beyond the commonest 160 share one strategy, which bounds the features of
 * text in large scripts, and one more marks anything outside ASCII. O(length of the distinct values).
 */
export function patterns(table: Table, { column, profiles }: StrategyInput): Marks[] {
  const values = textsOf(table.columns[column]);
  const { counts } = profiles[column];
  // By code point. As sparse arrays, they are quick for the first few thousand and still hold any.
  const uses: number[] = [];
  const bitsOf: Uint32Array[] = [];
  const met: number[] = [];
  forEachValue(values, (code, points, length) => {
    const count = counts[code];
    for (let at = 0; at < length && count > 0; at++) {
      const point = points[at];
      if (uses[point] === undefined) met.push(point);
      uses[point] = (uses[point] ?? 0) + count;
    }
  });
  const commonest = met.sort((a, b) => uses[b] - uses[a]).slice(0, MAX_CHARACTERS);
  for (const point of commonest) bitsOf[point] = emptyBits(values.length);
  const [others, nonAscii] = [emptyBits(values.length), emptyBits(values.length)];
  forEachValue(values, (code, points, length) => {
    const [word, bit] = [code >>> 5, 1 << code];
    for (let at = 0; at < length; at++) {
      (bitsOf[points[at]] ?? others)[word] |= bit;
      if (points[at] > 0x7f) nonAscii[word] |= bit;
    }
  });
  return [
    ...commonest.map(
      (point): Marks => ({
        sign: { kind: 'character', character: String.fromCodePoint(point) },
        per: 'code',
        bits: bitsOf[point],
      }),
    ),
    { sign: { kind: 'rare-character' }, per: 'code', bits: others },
    { sign: { kind: 'non-ascii' }, per: 'code', bits: nonAscii },
  ];
}
