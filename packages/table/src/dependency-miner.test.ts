import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bitsWhere } from './bit-set';
import { DependencyMiner } from './dependency-miner';
import { groupBy } from './group-by';
import { sortByGroup, splitGroups } from './row-groups';

const CODES = 5;
const SEEDED = { seed: 1, numRuns: 500 };
const code = fc.nat(CODES - 1);
const cells = fc.array(fc.tuple(code, code, code), { maxLength: 40, size: 'max' });
const columnOf = (rows, column) => ({ of: Uint32Array.from(rows, (row) => row[column]), count: CODES });
const blanks = bitsWhere(CODES, (each) => each === 1);

function countSlowly(rows, column, limits = { rows: Infinity, rowsPerGroup: Infinity }) {
  const groups = [];
  let keyedRows = 0;
  for (const key of [0, 2, 3, 4]) {
    if (keyedRows >= limits.rows) break;
    const members = rows.filter((row) => row[column] === key).slice(0, limits.rowsPerGroup);
    const values = members.map((row) => row[2]).filter((value) => value !== 1);
    keyedRows += members.length;
    if (members.length < 2 || values.length === 0) continue;
    const entries = [...groupBy(values, (value) => value)].map(([value, same]) => [value, same.length]);
    const pairs = values.flatMap((a, at) => values.filter((b, other) => a === b && at !== other)).length;
    groups.push({ size: values.length, pairs, entries });
  }
  return { keyedRows, groups };
}

const unpack = ({ keyedRows, groupCount, sizes, equalPairs, starts, codes, counts }) => ({
  keyedRows,
  groups: Array.from(sizes.subarray(0, groupCount), (size, group) => ({
    size,
    pairs: equalPairs[group],
    entries: [...codes.keys()].slice(starts[group], starts[group + 1]).map((at) => [codes[at], counts[at]]),
  })),
});

test('counts each candidate as grouping its rows by hand would, with or without limits', () => {
  const anyLimits = fc.option(fc.record({ rows: fc.nat(30), rowsPerGroup: fc.nat(8) }), { nil: undefined });
  const property = fc.property(cells, anyLimits, (rows, limits) => {
    const miner = new DependencyMiner({ codes: columnOf(rows, 2).of, codeCount: CODES, blanks }, limits);
    const candidates = [0, 1].map((column) => ({ ...sortByGroup(columnOf(rows, column)), blanks }));
    expect(miner.mine(candidates, unpack)).toEqual([0, 1].map((column) => countSlowly(rows, column, limits)));
    expect(miner.mine(candidates, (_, each) => (each === candidates[1] ? 0 : undefined))).toEqual([0]);
  });
  fc.assert(property, SEEDED);
});

test('rows share a split group just if they agree in both columns', () => {
  const property = fc.property(cells, (rows) => {
    const { of, count } = splitGroups(sortByGroup(columnOf(rows, 0)), columnOf(rows, 1));
    const keys = rows.map(([first, second]) => `${first} ${second}`);
    expect([...of].map((group) => of.indexOf(group))).toEqual(keys.map((key) => keys.indexOf(key)));
    expect(count).toBe(new Set(keys).size);
  });
  fc.assert(property, SEEDED);
});
