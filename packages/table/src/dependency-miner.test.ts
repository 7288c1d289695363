import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bitsWhere } from './bit-set';
import { DependencyMiner, highest, SHORTLIST } from './dependency-miner';
import { groupBy } from './group-by';
import { seededRandom } from './random';
import { sizesOf, sortByGroup, splitGroups } from './row-groups';

const CODES = 5;
const SEEDED = { seed: 1, numRuns: 500 };
const code = fc.nat(CODES - 1);
const cells = fc.array(fc.tuple(code, code, code), { maxLength: 40, size: 'max' });
const columnOf = (rows, column) => ({ of: Uint32Array.from(rows, (row) => row[column]), count: CODES });
const blanks = bitsWhere(CODES, (each) => each === 1);

function countSlowly(rows, column) {
  return [0, 1, 2, 3, 4].flatMap((key) => {
    const members = rows.filter((row) => row[column] === key);
    const values = members.map((row) => row[2]).filter((value) => value !== 1);
    if (members.length < 2 || values.length === 0) return [];
    const entries = [...groupBy(values, (value) => value)].map(([value, same]) => [value, same.length]);
    const pairs = values.flatMap((a, at) => values.filter((b, other) => a === b && at !== other)).length;
    return { size: values.length, pairs, entries };
  });
}

const unpack = ({ groupCount, sizes, equalPairs, starts, codes, counts }) =>
  Array.from(sizes.subarray(0, groupCount), (size, group) => ({
    size,
    pairs: equalPairs[group],
    entries: [...codes.keys()].slice(starts[group], starts[group + 1]).map((at) => [codes[at], counts[at]]),
  }));

const minerOf = (column) => new DependencyMiner({ codes: column.of, counts: sizesOf(column), blanks });

test('counts each candidate as grouping its rows by hand would', () => {
  const property = fc.property(cells, (rows) => {
    const miner = minerOf(columnOf(rows, 2));
    const candidates = [0, 1].map((column) => ({ groups: sortByGroup(columnOf(rows, column)) }));
    expect(miner.mine(candidates, unpack)).toEqual([0, 1].map((column) => countSlowly(rows, column)));
    expect(miner.mine(candidates, (_, each) => (each === candidates[1] ? 0 : undefined))).toEqual([0]);
  });
  fc.assert(property, SEEDED);
});

test.each([
  { name: 'an exact dependency', holds: 1, filled: 1, keys: 20 },
  { name: 'a mere tendency', holds: 0.6, filled: 1, keys: 20 },
  { name: 'a nearly unique key', holds: 1, filled: 1, keys: 20_000 },
  { name: 'the key of a column that is mostly blank', holds: 1, filled: 0.15, keys: 20 },
])('among 200 candidates, $name makes the shortlist', ({ holds, filled, keys }) => {
  const random = seededRandom(1, 'screen');
  const drawn = (count) => ({ of: new Uint32Array(1500).map(() => random() * count), count });
  const unrelated = Array.from({ length: 199 }, (_, at) => sortByGroup(drawn([3, 40, 900, 20_000][at % 4])));
  const key = drawn(keys);
  const of = key.of.map((code) => (random() > filled ? 1 : 2 + (random() < holds ? code % 3 : random() * 3)));
  const wanted = sortByGroup(key);
  const judged = minerOf({ of, count: CODES }).mine(
    [...unrelated, wanted].map((groups) => ({ groups })),
    (_, { groups }) => groups,
  );
  expect(judged).toHaveLength(SHORTLIST);
  expect(judged.at(-1)).toBe(wanted);
});

test('the highest are those that a stable sort puts first', () => {
  const property = fc.property(fc.array(code), fc.integer({ min: 1, max: 6 }), (scores, count) => {
    const places = [...scores.keys()];
    const first = places.toSorted((a, b) => scores[b] - scores[a]).slice(0, count);
    expect(highest(places, count, (at) => scores[at])).toEqual(first.sort((a, b) => a - b));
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
