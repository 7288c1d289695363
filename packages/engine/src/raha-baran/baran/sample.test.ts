import { seededRandom, tableFromRows } from '@emend/table';
import { expect, it } from 'vitest';
import { sampleByErrors, shortlist } from './sample';

const table = tableFromRows(
  ['A', 'B'],
  [
    ['x', 'p'],
    ['x', 'q'],
    ['x', 'r'],
    ['y', 's'],
  ],
);
const backlog = (rows, confidence = 0, lessonCount = 0) => ({
  rows,
  confidences: rows.map(() => confidence),
  flaggedCount: rows.length + lessonCount,
  lessonCount,
});
const choose = (backlogs, count) => sampleByErrors(table, backlogs, count, seededRandom(1));

it('takes the row with most to teach, and then one that differs from it', () => {
  expect(choose([backlog([0, 1, 2, 3]), backlog([1])], 4)).toEqual([1, 3]);
});

it('asks nothing about sure repairs, or where labels have stopped paying', () => {
  expect(choose([backlog([0, 1], 0.95), backlog([2, 3], 0, 5)], 1)).toEqual([]);
});

it('shortlists a column’s few errors beside another’s many, and no row that is taken', () => {
  const [many, few] = shortlist(
    [Uint32Array.from(Array(10_000).keys()), Uint32Array.of(7, 8, 20_000)],
    new Set([8]),
    seededRandom(1),
  );
  expect(few.toSorted((a, b) => a - b)).toEqual([7, 20_000]);
  expect(many).toContain(7);
  expect(many.length).toBeLessThan(100);
});
