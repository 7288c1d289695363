import { listFindings } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packFindings, unpackFindings } from './packing';

const text = fc.oneof(
  fc.constantFrom('', '\0', '[]', 'null'),
  fc.string({ unit: 'binary', maxLength: 300, size: 'max' }),
);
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
  proposals: byRow(fc.record({ ...flag, after: text, pattern: text, groupColumns, isTidying: fc.boolean() })),
  format: fc.option(fc.record({ type: text, example: text }), { nil: undefined }),
  note: fc.option(text, { nil: undefined }),
  errorsLeft: fc.option(fc.double({ min: 0, max: 1e6, noNaN: true }), { nil: undefined }),
  doubts: fc.option(fc.array(fc.record({ row: fc.nat(), reason: text })), { nil: undefined }),
});

test('findings come back as they were packed', async () => {
  const property = fc.asyncProperty(findings, async (given) => {
    const packed = await packFindings({ ...given, ...listFindings(given) });
    const { flags, proposals, ...rest } = await unpackFindings(packed);
    expect({ flags: [...flags], proposals: [...proposals], ...rest }).toEqual(given);
    for (let row = 0; row <= 31; row++)
      expect(flags.get(row)).toEqual(given.flags.find((flag) => flag.row === row));
    expect(await packFindings({ flags, proposals, ...rest })).toEqual(packed);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('equal lists of factors come back as one, so that a review stores them once', async () => {
  const flags = [0, 1].map((row) => ({
    row,
    confidence: 1,
    reason: '',
    factors: [{ role: 'rule', key: 'k', name: 'n' }],
  }));
  const unpacked = await unpackFindings(await packFindings(listFindings({ flags })));
  expect(unpacked.flags.at(0).factors).toBe(unpacked.flags.at(1).factors);
});

/** As version 0.1.0 packed them. */
const FORMAT_2 = [
  'Ah+LCAAAAAAABAOlj0FLAzEQhafak2d/QHjnQdo01iWX4sGDIHjQW9lD2o202G4kicha9j/3J8isLJYivfRBmOHx8vhmhzpkD4t7',
  '1S0MH2OI6cm/ZdjxzS2jCp+LnGDnO8TwBTtiRO9SqGHxXFVoS0Zaf3uJFDyesjFcaDZcsBnxXcF6wtqwnpTt1YCIhtRrP/vd9jPx',
  'L4hIZq9rInrMauWScirl6BqVPtzS/5e1RNTxbeSWyme/zCGC8e4bWHT/Ehi120rg5a8toS0PiaS9f0JyiuIwdx5B3yRTdElED5vm',
  '2BbQ17jeHvsSn+vyB+c2ILjNAQAA',
].join('');

test('format 2 opens whole, and its proposals are different values', async () => {
  const { flags, proposals, ...rest } = await unpackFindings(Buffer.from(FORMAT_2, 'base64'));
  const flag = {
    confidence: 1,
    reason: 'It has a stray space',
    factors: [{ role: 'detector', key: 'spaces', name: 'Stray spaces' }],
  };
  expect({ flags: [...flags], proposals: [...proposals], ...rest }).toEqual({
    flags: [1, 4].map((row) => ({ row, ...flag })),
    proposals: [{ row: 4, ...flag, after: 'Ely', pattern: 'Trim', groupColumns: [2], isTidying: false }],
    note: 'A note',
    errorsLeft: 1.5,
    doubts: [{ row: 0, reason: 'Odd' }],
  });
});

test('a newer format is refused', async () => {
  await expect(unpackFindings(Uint8Array.of(5))).rejects.toThrow('format 5, which this release');
});
