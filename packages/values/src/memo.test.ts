import { expect, it } from 'vitest';
import { memo } from './memo';

it('gives the right answers, and remembers again after a long run of keys that never recur', () => {
  let calls = 0;
  const double = memo((key) => {
    calls++;
    return 2 * key;
  });
  const keys = Array.from({ length: 5000 }, (_, key) => key);
  expect(keys.map(double)).toEqual(keys.map((key) => 2 * key));
  const askOften = () => {
    for (let at = 0; at < 200_000; at++) double(at % 7);
  };
  askOften();
  const before = calls;
  askOften();
  expect(calls).toBe(before);
});
