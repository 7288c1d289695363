import { expect, it } from 'vitest';
import { Stages } from './stages';

const stage = { name: 'Working', until: 1, weigh: (item) => item };

it('starts the heaviest first, no more at once than there are threads, and answers in the given order', async () => {
  const started = [];
  let [running, most] = [0, 0];
  const results = await new Stages(2).map(stage, [1, 5, 3, 4], async (item) => {
    started.push(item);
    most = Math.max(most, ++running);
    await Promise.resolve();
    running--;
    return item * 10;
  });
  expect({ started, most, results }).toEqual({ started: [5, 4, 3, 1], most: 2, results: [10, 50, 30, 40] });
});

it('starts nothing after an abort', async () => {
  const [controller, started] = [new AbortController(), []];
  const work = async (item) => {
    started.push(item);
    controller.abort();
  };
  await expect(new Stages(1, { signal: controller.signal }).map(stage, [1, 2], work)).rejects.toThrow(
    'aborted',
  );
  expect(started).toEqual([2]);
});
