import { expect, test } from 'vitest';
import { slicesOf, trendOf } from './trend';

const slices = slicesOf(new Date(0), new Date(11));

/** From the verdicts in each slice, each point's first and last slices and its verdicts. */
const pointsOf = (...counts) =>
  trendOf(
    slices,
    counts.flatMap((judged, slice) => (judged ? { slice, judged, correct: 0 } : [])).reverse(),
  ).map(({ from, to, score }) => [Date.parse(from), Date.parse(to) - 1, score.judged]);

test('no point of a trend rests on a handful of verdicts, unless that is all there are', () => {
  expect(pointsOf(4, 0, 6, 0, 30, 12, 1, 2)).toEqual([
    [0, 2, 10],
    [4, 4, 30],
    [5, 7, 15],
  ]);
  expect(pointsOf(0, 1, 2)).toEqual([[1, 2, 3]]);
  expect(pointsOf()).toEqual([]);
});
