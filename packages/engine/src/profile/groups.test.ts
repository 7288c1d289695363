import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../testing/columns';
import { Tally } from './groups';

it('finds the commonest codes as sorting them all would', () => {
  const codeLists = fc.array(fc.nat(30), { maxLength: 120, size: 'max' });
  const property = fc.property(codeLists, fc.integer({ min: 1, max: 6 }), (codes, limit) => {
    const count = (code) => codes.filter((each) => each === code).length;
    const sorted = [...new Set(codes)].sort((a, b) => count(b) - count(a));
    const tally = new Tally(Uint32Array.from(codes), 31, new Uint32Array(1));
    expect(tally.count(Uint32Array.from(codes.keys())).top(limit)).toEqual(sorted.slice(0, limit));
  });
  fc.assert(property, SEEDED);
});
