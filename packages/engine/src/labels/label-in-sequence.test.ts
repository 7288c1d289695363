import { expect, it } from 'vitest';
import { labelInSequence } from './label-in-sequence';

const inOrder = {
  nextRows: async (labels, { exclude }) =>
    [0, 1, 2, 3]
      .filter((row) => !exclude.includes(row) && !labels.some((label) => label.row === row))
      .slice(0, 1),
};

it.each([
  ['at the count', 2, {}, [0, 1]],
  ['when rows run out', 9, {}, [0, 1, 2, 3]],
  ['when told to', 9, { 1: 'stop' }, [0]],
  ['later for a skipped row', 2, { 0: 'skip' }, [1, 2]],
])('ends %s', async (_, count, answers, expected) => {
  const labels = await labelInSequence(inOrder, count, async (row) => answers[row] ?? { row, cells: [] });
  expect(labels.map(({ row }) => row)).toEqual(expected);
});
