import { type Table, textsOf } from '@emend/table';
import { emptyBits, setBit } from '@emend/table/bit-set';
import type { Marks, StrategyInput } from './strategy';

const MAX_CHARACTERS = 160;

/**
 * Raha's bag of characters (Mahdavi et al., SIGMOD 2019): for each character in the column, mark the cells that
 * contain it. Departures: characters beyond the commonest 160 share one strategy, which bounds the features of
 * text in large scripts, and one more marks anything outside ASCII. O(length of the distinct values).
 */
export function patterns(table: Table, { column, profiles }: StrategyInput): Marks[] {
  const values = textsOf(table.columns[column]);
  const { counts } = profiles[column];
  const forEachPoint = (code: number, visit: (point: number, code: number) => void) => {
    const value = values.at(code);
    for (let unit = 0; unit < value.length; unit++) {
      const point = value.codePointAt(unit) as number;
      if (point > 0xffff) unit++;
      visit(point, code);
    }
  };
  // By code point. As sparse arrays, they are quick for the first few thousand and still hold any.
  const uses: number[] = [];
  const bitsOf: Uint32Array[] = [];
  const met: number[] = [];
  const count = (point: number, code: number) => {
    if (uses[point] === undefined) met.push(point);
    uses[point] = (uses[point] ?? 0) + counts[code];
  };
  for (let code = 0; code < values.length; code++) if (counts[code] > 0) forEachPoint(code, count);
  const commonest = met.sort((a, b) => uses[b] - uses[a]).slice(0, MAX_CHARACTERS);
  for (const point of commonest) bitsOf[point] = emptyBits(values.length);
  const [others, nonAscii] = [emptyBits(values.length), emptyBits(values.length)];
  const mark = (point: number, code: number) => {
    setBit(bitsOf[point] ?? others, code);
    if (point > 0x7f) setBit(nonAscii, code);
  };
  for (let code = 0; code < values.length; code++) forEachPoint(code, mark);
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
