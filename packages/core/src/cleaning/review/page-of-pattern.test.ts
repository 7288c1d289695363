import { joinFindings, listFindings, tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOfPattern } from './page-of-pattern';

const letter = fc.constantFrom('a', 'b', 'c');
const cells = fc.array(
  fc.record({ before: letter, after: letter, confidence: fc.constantFrom(0.5, 0.7, 1) }),
  {
    maxLength: 40,
    size: 'max',
  },
);

function sortedWhole(all, order) {
  const alike = (row) =>
    all.filter(({ before, after }) => before === all[row].before && after === all[row].after);
  const ranked = all.map(({ confidence }, row) => ({
    row,
    confidence,
    count: alike(row).length,
    repeat: alike(row).indexOf(all[row]),
  }));
  ranked.sort((a, b) => {
    const [commoner, surer] = [b.count - a.count, b.confidence - a.confidence];
    return a.repeat - b.repeat || (order === 'typical' ? commoner || surer : -surer || -commoner);
  });
  return ranked.map(({ row }) => row);
}

test('a page is that of the whole pattern sorted, though its stretches code their values apart', async () => {
  const orders = fc.constantFrom('typical', 'oddest');
  const property = fc.asyncProperty(cells, orders, fc.nat(30), async (given, order, start) => {
    const all = given.map((cell, row) => ({ ...cell, row, reason: '', pattern: '', factors: [] }));
    const { proposals } = joinFindings(
      [0, 1].map((turn) => listFindings({ proposals: all.filter(({ row }) => row % 2 === turn) })),
    );
    const [column] = tableFromRows(
      ['x'],
      all.map(({ before }) => [before]),
    ).columns;
    expect(await pageOfPattern(proposals, column, order, start, start + 5)).toEqual(
      sortedWhole(all, order).slice(start, start + 5),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
