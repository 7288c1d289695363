import { expect, test } from 'vitest';
import { judge } from './targets';

const large = {
  method: 'joint' as const,
  rows: 1_000_000,
  columns: 12,
  threads: 2,
  seed: 1,
  stages: {},
  seconds: 50,
  cpuSeconds: 90,
  peakMegabytes: 1400,
  detection: 0.9,
  repair: 0.8,
  digest: 'a',
};
const others = [
  { ...large, rows: 100_000, seconds: 5 },
  { ...large, threads: 1, seconds: 100 },
];

test.each([
  [{}, []],
  [{ peakMegabytes: 1501 }, ['1500 MB']],
  [{ seconds: 55 }, ['baseline']],
  [{ seconds: 59 }, ['baseline', 'as fast']],
  [{ seconds: 61 }, ['60 s', 'baseline', '12 times', 'as fast']],
  [{ repair: 0.799 }, ['repair F1']],
  [{ digest: 'b' }, ['the same file']],
])('a run with %o misses %o', (change, missed) => {
  const verdicts = judge([...others, { ...large, ...change }], 360);
  expect(verdicts).toHaveLength(8);
  expect(verdicts.filter(({ holds }) => !holds).map(({ target }) => target)).toEqual(
    missed.map((words) => expect.stringContaining(words)),
  );
});

test.each([
  [{ rows: 10_000_000, peakMegabytes: 4001 }, '4000 MB'],
  [{ rows: 2000, columns: 500, seconds: 11 }, '10 s'],
  [{ method: 'raha-baran', seconds: 36 }, '35 s'],
])('a run with %o is over its budget', (change, budget) => {
  const missed = judge([{ ...large, ...change }]).filter(({ holds }) => !holds);
  expect(missed).toMatchObject([{ target: expect.stringContaining(budget) }]);
});
