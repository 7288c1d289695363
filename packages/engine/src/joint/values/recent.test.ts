import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { Recent } from './recent';

it('gives an item only for its own key, and always the latest one', () => {
  const key = fc.tuple(fc.nat(3), fc.nat(3)).map(([high, low]) => high * 2 ** 15 + low);
  const property = fc.property(fc.array(fc.tuple(key, key)), (steps) => {
    const recent = new Recent(2 ** 20);
    for (const [set, asked] of steps) {
      recent.set(set, `item ${set}`);
      expect(recent.get(set)).toBe(`item ${set}`);
      expect([undefined, `item ${asked}`]).toContain(recent.get(asked));
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 30 });
});
