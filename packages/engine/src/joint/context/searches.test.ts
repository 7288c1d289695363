import { countCodes, groupBy, rowsWith, seededRandom, tableFromRows } from '@emend/table';
import { bitsWhere, hasBit } from '@emend/table/bit-set';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { evenSample } from '../../profile/group-samples';
import { SEEDED, smallRows } from '../../testing/columns';
import { picker, times } from '../testing/surveyed';
import { findEmbeddings } from './embeddings';
import { findEquation } from './equations';
import { findBlankReason } from './expected-blanks';
import { findDeterminants } from './find-determinants';
import { firstGroups, PairSampler } from './key-samples';

const isBlank = (text) => text.trim() === '';
const groupsIn = (sample) => times(sample.counts.length, (group) => [...rowsWith(sample, group)]);

function counted(rows) {
  const table = tableFromRows(rows[0].map(String), rows);
  const profiles = table.columns.map((column) => {
    const counts = countCodes(column);
    const nulls = bitsWhere(counts.length, (code) => isBlank(column.values[code]));
    const nullCount = counts.reduce((sum, count, code) => sum + (hasBit(nulls, code) ? count : 0), 0);
    return { type: 'text', counts, nulls, nullCount };
  });
  return { table, profiles };
}

it('samples the first groups of one column or two, as grouping all the rows would', () => {
  const anyLimits = fc.record({ rows: fc.nat(30), rowsPerGroup: fc.integer({ min: 2, max: 8 }) });
  const property = fc.property(smallRows, anyLimits, (rows, limits) => {
    const { table, profiles } = counted(rows);
    const split = (some, column) => [...groupBy(some, (row) => rows[row][column]).values()];
    const sampleSlowly = (all, columns) => {
      const taken = [];
      for (const group of all) {
        const isNull = columns.every((column) => isBlank(rows[group[0]][column]));
        if (!isNull && taken.flat().length < limits.rows) taken.push(group.slice(0, limits.rowsPerGroup));
      }
      return [taken.filter(({ length }) => length > 1), taken.flat().length];
    };
    const unpack = (sample) => [groupsIn(sample), sample.keyedRows];
    const outer = split([...rows.keys()], 0);
    expect(unpack(firstGroups(table.columns[0].codes, profiles[0], limits))).toEqual(
      sampleSlowly(outer, [0]),
    );
    const sampler = new PairSampler(table, profiles, 0, limits);
    for (const inner of [1, 2]) {
      const pairs = outer.flatMap((group) => split(group, inner));
      expect(unpack(sampler.splitBy(inner, limits))).toEqual(sampleSlowly(pairs, [0, inner]));
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 300 });
});

it('an even sample thins large groups from end to end, and keeps small ones whole', () => {
  const codes = Uint32Array.from(times(20_000, (row) => (row % 2 ? 0 : 1 + (row >> 3))));
  const counts = countCodes({ codes, values: times(2501, String) });
  const [large, ...small] = groupsIn(evenSample(codes, { counts, blanks: new Uint32Array(80) }, 1000));
  expect([large.length, large[0], large.at(-1)]).toEqual([500, 1, 19_961]);
  expect(small.map(({ length }) => length)).toEqual(times(small.length, () => 4));
  expect(Math.abs(4 * small.length - 500)).toBeLessThanOrEqual(4);
});

it('finds each kind of tie at the far end of a wide table', () => {
  const pick = picker('wide');
  const random = seededRandom(1, 'numbers');
  const number = (limit) => Math.floor(random() * limit);
  const rows = times(600, () => {
    const [size, grade, net, tax] = [pick('abcdefgh'), pick('xyz'), 1 + number(900), 1 + number(90)];
    const unrelated = times(100, (column) => number([3, 12, 200][column % 3]));
    return [
      ...unrelated,
      size,
      grade,
      grade + size,
      `#${grade}${size}${number(1e6)}`,
      net,
      tax,
      net + tax,
    ].map(String);
  });
  const { table, profiles } = counted(rows);
  const found = findDeterminants(table, { column: 102, profiles });
  expect(found.map(({ columns }) => columns)).toEqual([[100], [100, 101]]);
  expect(findEmbeddings(table, 103)).toEqual([{ other: 102, isPart: true }]);
  expect(findEquation(table, 106)?.columns).toEqual([104, 105, 106]);
});

it('finds why a column has more blanks than it samples', () => {
  const pick = picker('blanks');
  const rows = times(30_000, () => pick('abc')).map((kind) => [
    ...times(5, () => pick('xyz')),
    kind,
    kind === 'c' ? 'filled' : '',
  ]);
  const { table, profiles } = counted(rows);
  const { column, codes } = findBlankReason(table, 6, profiles);
  expect(column).toBe(5);
  expect(table.columns[5].values.filter((_, code) => hasBit(codes, code)).sort()).toEqual(['a', 'b']);
});
