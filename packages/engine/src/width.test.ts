import { labelFor, seededRandom, tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { methods } from './methods';
import { inlineScheduler } from './threads/scheduler';
import { batchesOf, columnsInRound, MAX_NARROW } from './width';

const upTo = (count) => [...Array(count).keys()];

test('a round looks at every column of a narrow table, and mostly at what is at stake in a wide one', () => {
  expect(columnsInRound([0, 2, 1], () => expect.unreachable())).toEqual([0, 1, 2]);
  const stakes = upTo(500).map((column) => (column >= 490 ? 100 : column % 2));
  const rounds = upTo(50).map((round) => columnsInRound(stakes, seededRandom(1, round)));
  for (const round of rounds) expect(round).toHaveLength(MAX_NARROW);
  expect(rounds.flat().filter((column) => column >= 490).length).toBeGreaterThan(490);
  expect(rounds.flat().filter((column) => stakes[column] === 0)).toEqual([]);
  expect(new Set(rounds.flat()).size).toBeGreaterThan(240);
});

test.each([0, 1, 40, 41, 499])('batches hold each of %i columns once', (count) => {
  expect(batchesOf(count).flat()).toEqual(upTo(count));
});

test.each(Object.keys(methods))('%s repairs the last columns of a wide table', async (name) => {
  const random = seededRandom(1, 'wide');
  const towns = ['Aberdeen', 'Bristol', 'Cardiff', 'Dundee', 'Exeter'];
  const right = upTo(150).map((row) => [
    ...upTo(60).map(() => `v${Math.floor(4 * random())}`),
    `K${row % 10}`,
    towns[row % 5],
  ]);
  const isWrong = (row) => row % 13 === 0;
  const seen = right.map((cells, row) => (isWrong(row) ? cells.with(61, `${cells[61]}x`) : cells));
  const table = tableFromRows(
    upTo(62).map((column) => `C${column}`),
    seen,
  );
  const cleaner = methods[name].open(table, { scheduler: inlineScheduler, seed: 1, budget: 3 });
  const labelOf = (row) => ({
    row,
    cells: seen[row].map((value, column) => labelFor(value, right[row][column])),
  });
  const labels = [0, 13, 1].map(labelOf);
  const asked = await cleaner.nextRows(labels, { count: 2 });
  expect(new Set([0, 13, 1, ...asked]).size).toBe(5);
  const { proposals } = (await cleaner.clean([...labels, ...asked.map(labelOf)]))[61];
  expect([proposals.get(26)?.after, proposals.get(27)]).toEqual(['Bristol', undefined]);
});
