import type { Table } from '@emend/table';
import { bitsWhere, emptyBits, setBit } from '../../bit-set';
import type { Marks, StrategyInput } from './strategy';

const MAX_CHARACTERS = 160;
const NON_ASCII = /\P{ASCII}/u;

/**
 * Raha's bag of characters (Mahdavi et al., SIGMOD 2019): for each character in the column, mark the cells that
 * contain it. Departures: characters beyond the commonest 160 share one strategy, which bounds the features of
 * text in large scripts, and one more marks anything outside ASCII. O(length of the distinct values).
 */
export function patterns(table: Table, { column, profiles }: StrategyInput): Marks[] {
  const { values } = table.columns[column];
  const { counts } = profiles[column];
  const uses = new Map<string, { count: number }>();
  values.forEach((value, code) => {
    if (counts[code] === 0) return;
    for (const character of value) {
      const use = uses.get(character);
      if (use) use.count += counts[code];
      else uses.set(character, { count: counts[code] });
    }
  });
  const commonest = [...uses].sort(([, a], [, b]) => b.count - a.count).slice(0, MAX_CHARACTERS);
  const bitsOf = new Map(commonest.map(([character]) => [character, emptyBits(values.length)]));
  const others = emptyBits(values.length);
  values.forEach((value, code) => {
    for (const character of value) setBit(bitsOf.get(character) ?? others, code);
  });
  return [
    ...[...bitsOf].map(
      ([character, bits]): Marks => ({ sign: { kind: 'character', character }, per: 'code', bits }),
    ),
    { sign: { kind: 'rare-character' }, per: 'code', bits: others },
    {
      sign: { kind: 'non-ascii' },
      per: 'code',
      bits: bitsWhere(values.length, (code) => NON_ASCII.test(values[code])),
    },
  ];
}
