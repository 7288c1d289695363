import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packFindings, unpackFindings } from './packing';

const text = fc.oneof(fc.constantFrom('', '\0', '[]', 'null'), fc.string({ unit: 'binary' }));
const factor = fc.record({ role: fc.constantFrom('detector', 'rule'), key: text, name: text });
const flag = {
  row: fc.nat(30),
  confidence: fc.double({ min: 0, max: 1, noNaN: true }),
  reason: text,
  factors: fc.array(factor, { maxLength: 2 }),
};
const groupColumns = fc.option(fc.array(fc.nat(3), { maxLength: 2 }), { nil: undefined });
const byRow = (item) =>
  fc.uniqueArray(item, { selector: ({ row }) => row }).map((items) => items.sort((a, b) => a.row - b.row));
const findings = fc.record({
  flags: byRow(fc.record(flag)),
  proposals: byRow(fc.record({ ...flag, after: text, pattern: text, groupColumns })),
  note: fc.option(text, { nil: undefined }),
  errorsLeft: fc.option(fc.double({ min: 0, max: 1e6, noNaN: true }), { nil: undefined }),
  doubts: fc.option(fc.array(fc.record({ row: fc.nat(), reason: text })), { nil: undefined }),
});

test('findings come back as they were packed', async () => {
  const property = fc.asyncProperty(findings, async (given) => {
    const { flags, proposals, ...rest } = await unpackFindings(await packFindings(given));
    expect({ flags: [...flags], proposals: [...proposals], ...rest }).toEqual(given);
    for (let row = 0; row <= 31; row++)
      expect(flags.get(row)).toEqual(given.flags.find((flag) => flag.row === row));
  });
  await fc.assert(property, { seed: 1 });
});

test('equal lists of factors come back as one, so that a review stores them once', async () => {
  const flags = [0, 1].map((row) => ({
    row,
    confidence: 1,
    reason: '',
    factors: [{ role: 'rule', key: 'k', name: 'n' }],
  }));
  const unpacked = await unpackFindings(await packFindings({ flags, proposals: [] }));
  expect(unpacked.flags.at(0).factors).toBe(unpacked.flags.at(1).factors);
});

test('a newer format is refused', async () => {
  await expect(unpackFindings(Uint8Array.of(3))).rejects.toThrow('format 3, which this release');
});
