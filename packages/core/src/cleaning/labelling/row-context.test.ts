import fc from 'fast-check';
import { expect, test } from 'vitest';
import { similarRows } from './row-context';

const VALUES = ['', 'a', 'b', 'c'];
const rows = fc.array(
  fc.record({ codes: fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }), isPresent: fc.boolean() }),
  { maxLength: 40, size: 'max' },
);

test('the similar rows score as high as any that a look at every row would find', () => {
  const property = fc.property(fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }), rows, (own, others) => {
    const all = [{ codes: own, isPresent: true }, ...others];
    const present = Uint8Array.from(all, ({ isPresent }) => Number(isPresent));
    const columns = own.map((_, column) => ({
      present,
      current: { values: VALUES, codes: Uint32Array.from(all, ({ codes }) => codes[column]) },
    }));
    const rarity = (column) =>
      Math.log(
        all.length / all.filter(({ codes, isPresent }) => isPresent && codes[column] === own[column]).length,
      );
    const scoreOf = (row) =>
      own.reduce(
        (sum, code, column) => sum + (code > 0 && all[row].codes[column] === code ? rarity(column) : 0),
        0,
      );
    const scores = all.flatMap(({ isPresent }, row) => (row > 0 && isPresent ? scoreOf(row) : []));
    const best = scores
      .filter((score) => score > 0)
      .sort((a, b) => b - a)
      .slice(0, 3);

    const found = similarRows(columns, 0, 3);
    expect(found.map(scoreOf)).toEqual(best.map((score) => expect.closeTo(score, 9)));
    expect(found).toEqual([...new Set(found)].filter((row) => row > 0 && present[row]));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
