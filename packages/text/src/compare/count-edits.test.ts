import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countEdits } from './count-edits';

const range = (length) => [...Array(length).keys()];

test('edits are counted as the full table of edit distances counts them', () => {
  const slowly = (a, b) => {
    const table = range(a.length + 1).map((i) => range(b.length + 1).map((j) => i + j));
    for (let i = 1; i <= a.length; i++) {
      for (let j = 1; j <= b.length; j++) {
        const swap =
          i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]
            ? table[i - 2][j - 2] + 1
            : Infinity;
        table[i][j] = Math.min(
          table[i - 1][j] + 1,
          table[i][j - 1] + 1,
          table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
          swap,
        );
      }
    }
    return table[a.length][b.length];
  };
  const word = fc.array(fc.nat(2), { maxLength: 7 });
  const property = fc.property(word, word, fc.nat(3), (a, b, limit) => {
    const letters = Uint32Array.from([...a, ...b]);
    expect(countEdits(letters, 0, a.length, a.length, letters.length, limit)).toBe(
      Math.min(limit + 1, slowly(a, b)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
