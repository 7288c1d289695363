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
  peakMegabytes: 2000,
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
  [{ peakMegabytes: 3001 }, ['3000 MB']],
  [{ seconds: 61 }, ['60 s', '12 times']],
  [{ seconds: 63 }, ['60 s', '12 times', 'as fast']],
  [{ repair: 0.799 }, ['repair F1']],
  [{ digest: 'b' }, ['the same file']],
])('a run with %o misses %o', (change, missed) => {
  const verdicts = judge([...others, { ...large, ...change }]);
  expect(verdicts).toHaveLength(6);
  expect(verdicts.filter(({ holds }) => !holds).map(({ target }) => target)).toEqual(
    missed.map((words) => expect.stringContaining(words)),
  );
});
