import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byRow } from '../findings';
import { FindingsBuilder, joinFindings, listFindings } from './findings-builder';

const text = fc.oneof(
  fc.constantFrom('', 'é', '\ud83d', 'long “text” '.repeat(50)),
  fc.string({ unit: 'binary' }),
);
const factor = fc.record({
  role: fc.constant('rule'),
  key: fc.constantFrom('a', 'b'),
  name: fc.constant('A'),
});
const proposal = fc.record({
  row: fc.nat(200),
  confidence: fc.double({ min: 0, max: 1, noNaN: true }),
  reason: text,
  factors: fc.array(factor, { maxLength: 2 }),
  after: text,
  pattern: fc.constantFrom('Trim', 'Fix'),
  isTidying: fc.boolean(),
  groupColumns: fc.option(fc.array(fc.nat(1), { maxLength: 2 }), { nil: undefined }),
  twinRow: fc.option(fc.nat(3), { nil: undefined, freq: 2 }),
});
const proposals = fc.uniqueArray(proposal, { selector: ({ row }) => row, maxLength: 40, size: 'max' });
const listOf = (items) => listFindings({ proposals: items }).proposals;
const SEEDED = { seed: 1, numRuns: 40 };

test('stretches that have crossed threads join into lists in row order', () => {
  const property = fc.property(proposals, (all) => {
    const stretches = [0, 1, 2].map((turn) => all.filter((_, index) => index % 3 === turn));
    const joined = joinFindings(
      stretches.map((some) => structuredClone(listFindings({ flags: some, proposals: some }))),
    );
    const sorted = all.toSorted(byRow);
    expect([...joined.proposals]).toEqual(sorted);
    expect([...joined.flags]).toEqual(
      sorted.map(({ row, confidence, reason, factors }) => ({ row, confidence, reason, factors })),
    );
    for (let row = 0; row <= 201; row++)
      expect(joined.proposals.placeOf(row)).toBe(sorted.findIndex((each) => each.row === row));
  });
  fc.assert(property, SEEDED);
});

test('a list is filtered, overridden, reworded and renumbered as an array is', () => {
  const property = fc.property(proposals, proposals, (some, others) => {
    const [list, all] = [listOf(some), some.toSorted(byRow)];
    expect([...list.where((place) => place % 2)]).toEqual(all.filter((_, place) => place % 2));
    const tidyings = list.whereKind(({ isTidying }) => isTidying);
    expect([...tidyings]).toEqual(all.filter(({ isTidying }) => isTidying));
    expect(tidyings.countKinds().every(({ kind }) => kind.isTidying)).toBe(true);
    expect(tidyings.countKinds().reduce((sum, { count }) => sum + count, 0)).toBe(tidyings.length);
    const overridden = new Map([...some, ...others].map((each) => [each.row, each]));
    expect([...list.with(listOf(others))]).toEqual([...overridden.values()].sort(byRow));
    const reword = (kind) => (kind.isTidying ? { ...kind, pattern: 'Tidy' } : kind);
    expect([...list.withKinds(reword)]).toEqual(all.map(reword));
    const ids = Uint32Array.from({ length: 201 }, (_, row) => 2 * row + 1);
    expect([...list.renumbered(ids)]).toEqual(
      all.map((each) => ({ ...each, row: ids[each.row], twinRow: ids[each.twinRow] })),
    );
  });
  fc.assert(property, SEEDED);
});

test('many texts, and long ones, come back, and a proposal shares its flag’s reason', () => {
  const builder = new FindingsBuilder();
  const reasonOf = (row) => `“${row % 9000}” is odd`.repeat(row % 1000 === 0 ? 9000 : 1);
  const finding = { confidence: 1, factors: [], pattern: '' };
  for (let row = 19_999; row >= 0; row--) {
    builder.flag(
      row,
      Object.assign(finding, { reason: reasonOf(row), after: `${row}`, pattern: `${row % 2}` }),
    );
    builder.propose(row, finding);
  }
  const { flags, proposals } = builder.build();
  const isRight = ({ row, reason, after, pattern }) =>
    reason === reasonOf(row) && after === `${row}` && pattern === `${row % 2}`;
  expect([...proposals].filter(isRight)).toHaveLength(20_000);
  expect(flags.fields.reasonCodes).toEqual(proposals.fields.reasonCodes);
});

test('a row cannot be in a list twice', () => {
  const flag = { row: 33, confidence: 1, reason: '', factors: [] };
  expect(() => listFindings({ flags: [flag, flag] })).toThrow('Row 33 has two findings');
});
