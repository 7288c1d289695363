import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Cache } from './cache';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const MEMORY = 64_000;
const kept = (cache, keys) => keys.filter((key) => cache.get(key));

test('what is in use stays, however large, and what is not goes until little is left', () => {
  const cache = new Cache({ memoryBytes: MEMORY });
  cache.set('old run', {}, 5000);
  const column = {};
  cache.set('column', column, 20_000, 'costly');
  cache.set('used', {}, 500);
  const use = (seconds) => {
    for (let second = 0; second < seconds; second++) {
      vi.advanceTimersByTime(1000);
      expect(cache.get('used')).toBeDefined();
    }
  };
  use(60);
  expect(kept(cache, ['old run', 'column'])).toEqual(['column']);
  use(700);
  vi.advanceTimersByTime(3_600_000);
  expect([cache.byteLength, vi.getTimerCount()]).toEqual([501, 0]);
  // Since this test still holds it.
  expect([cache.get('column') === column, cache.byteLength]).toEqual([true, 20_502]);
});

test('a value that grows is counted again, and pushes out the oldest at half the memory', () => {
  const cache = new Cache({ memoryBytes: MEMORY });
  let size = 100;
  cache.set('oldest', {}, 10_000);
  cache.set('newer', {}, 10_000);
  cache.set('growing', {}, () => size);
  size = 20_000;
  expect(kept(cache, ['growing', 'oldest', 'newer'])).toEqual(['growing', 'newer']);
});
