import { expect, onTestFinished, test, vi } from 'vitest';
import { inTurns } from './in-turns';

test('long work covers its range once, and lets other work in', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const done = [];
  const doneByThen = new Promise((resolve) => setImmediate(() => resolve(done.length)));
  await inTurns(5, 3005, (start, end) => {
    for (let index = start; index < end; index++) done.push(index);
    vi.advanceTimersByTime(10);
  });
  expect(done).toEqual(Array.from({ length: 3000 }, (_, index) => 5 + index));
  expect(await doneByThen).toBeLessThan(3000);
});
