import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROW_HEIGHT, rowWindow } from './row-window';

test('any row of any table can be scrolled to, and is then wholly on screen', () => {
  const total = fc.oneof(
    fc.integer({ min: 1, max: 10_000_000 }),
    fc.constantFrom(200_000, 200_001, 1_000_000, 10_000_000),
  );
  const share = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  const property = fc.property(
    total,
    fc.integer({ min: 100, max: 2000 }),
    share,
    share,
    (total, height, to, from) => {
      const { scrollHeight, at, showing } = rowWindow(total, height);
      const end = Math.max(0, scrollHeight - height);
      const index = Math.round(to * (total - 1));
      const scrollTop = Math.min(end, showing(index, Math.round(from * end)));
      const { first, last, lift } = at(scrollTop);
      const top = index * ROW_HEIGHT - lift - scrollTop;
      expect(scrollHeight).toBeLessThanOrEqual(6_000_000);
      expect([first <= index && index <= last, top >= 0, top + ROW_HEIGHT <= height]).toEqual([
        true,
        true,
        true,
      ]);
      expect(at(end).last).toBe(total - 1);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
