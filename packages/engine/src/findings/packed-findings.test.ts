import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../testing/columns';
import { packFlags, packProposals, unpackFlags, unpackProposals } from './packed-findings';

it('gives back the findings that were packed, on another thread too', () => {
  const text = fc.constantFrom('', 'a', 'b');
  const flag = {
    row: fc.nat(),
    confidence: fc.double({ min: 0, max: 1 }),
    reason: text,
    factors: fc.constantFrom([], [{ role: 'rule', key: 'k', name: 'Rule' }]),
  };
  const proposal = {
    ...flag,
    after: text,
    pattern: text,
    isTidying: fc.boolean(),
    groupColumns: fc.constantFrom(undefined, [1, 2]),
  };
  const property = fc.property(
    fc.array(fc.record(flag)),
    fc.array(fc.record(proposal)),
    (flags, proposals) => {
      expect(unpackFlags(structuredClone(packFlags(flags)))).toEqual(flags);
      expect(unpackProposals(structuredClone(packProposals(proposals)))).toEqual(proposals);
    },
  );
  fc.assert(property, SEEDED);
});
