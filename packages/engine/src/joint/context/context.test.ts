import { hasBit } from '@emend/table/bit-set';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SEEDED, smallRows } from '../../testing/columns';
import { picker, surveyed, times } from '../testing/surveyed';
import { groupByBoth, groupByColumn } from './grouping';
import { countNulls } from './null-partners';
import { Tallier } from './tally';

it('splits groups into the rows that agree on both columns', async () => {
  const property = fc.asyncProperty(smallRows, async (rows) => {
    const { table, profiles } = await surveyed(rows);
    const split = groupByBoth(groupByColumn(table, profiles, 0), groupByColumn(table, profiles, 1));
    rows.forEach(([first, second], row) => {
      const group = split.groups[row];
      const members = split.rows.subarray(split.starts[group], split.starts[group] + split.counts[group]);
      const alike = [...rows.keys()].filter((other) => rows[other][0] === first && rows[other][1] === second);
      expect([...members]).toEqual(alike);
      expect(hasBit(split.blanks, group)).toBe((first + second).trim() === '');
    });
  });
  await fc.assert(property, SEEDED);
});

it('tallies as plain sums would, one tally after another', () => {
  const values = [
    ...times(40, (code) => ({ code, text: `${code}` })),
    ...['x', 'y'].map((text) => ({ code: -1, text })),
  ];
  const votes = fc.array(fc.tuple(fc.constantFrom(...values), fc.integer({ min: 1, max: 9 })), {
    size: 'medium',
  });
  const sum = (cast) => cast.reduce((total, [, weight]) => total + weight, 0);
  const tallier = new Tallier(40);
  const property = fc.property(votes, votes, (...rounds) => {
    const tallies = rounds.map((cast) => {
      for (const [value, weight] of cast) tallier.addValue(value, weight);
      return tallier.finish();
    });
    rounds.forEach((cast, round) => {
      expect(tallies[round].total).toBe(sum(cast));
      expect(values.map((value) => tallies[round].weightOf(value))).toEqual(
        values.map((value) => sum(cast.filter(([voted]) => voted === value))),
      );
    });
  });
  fc.assert(property, SEEDED);
});

describe('determinants', async () => {
  const keysOf = ({ determinants }) => determinants.map(({ columns }) => columns.toSorted());

  it('have the lift and cover that counting every pair of rows gives', async () => {
    const noise = fc.array(fc.constantFrom('', 'v0', 'v1', 'stray', 'v2'), { maxLength: 25, size: 'max' });
    const property = fc.asyncProperty(noise, fc.integer({ min: 3, max: 12 }), async (strays, keyCount) => {
      const rows = times(150, (row) => [`k${row % keyCount}`, strays[row] ?? `v${(row % keyCount) % 3}`]);
      rows.push(['alone', 'v0'], ['', 'v1'], ['', 'v2']);
      const filled = rows.filter(([, value]) => value !== '');
      const partnered = filled.filter(([key]) => key.startsWith('k'));
      const mean = (figure) => partnered.reduce((sum, row) => sum + figure(row), 0) / partnered.length;
      const others = (row, column, among = filled) =>
        among.filter((other) => other !== row && other[column] === row[column]);
      const hit = mean((row) => others(row, 1, others(row, 0)).length / others(row, 0).length);
      const base = mean((row) => others(row, 1).length / filled.length);
      const [{ lift, cover }] = (await surveyed(rows)).relations[1].determinants;
      expect(lift).toBeCloseTo((hit - base) / (1 - base), 3);
      expect(cover).toBeCloseTo(partnered.length / (rows.length - 2));
    });
    await fc.assert(property, { ...SEEDED, numRuns: 20 });
  });

  it('are neither keys nor unrelated columns', async () => {
    const pick = picker('unrelated');
    const { relations } = await surveyed(
      times(300, (row) => [`#${row}`, `k${row % 10}`, `v${row % 5}`, pick('xyz')]),
    );
    expect(relations.map(keysOf)).toEqual([[], [[2]], [[1]], []]);
  });

  it('include a pair where no one column will do', async () => {
    const pick = picker('pair');
    const rows = times(600, () => [pick('abcdefgh'), pick('xyz')]).map(([size, grade]) => [
      size,
      grade,
      grade + size,
    ]);
    expect(keysOf((await surveyed(rows)).relations[2])).toContainEqual([0, 1]);
  });

  it('show a default that is scattered over the groups', async () => {
    const rows = times(400, (row) => [`k${row % 20}`, row % 7 === 0 ? 'default' : `v${row % 20}`]);
    const { table, workspace } = await surveyed(rows);
    const [{ scatter }] = workspace.columns[1].determinants;
    expect(table.columns[1].values.filter((_, code) => scatter[code] > 0)).toEqual(['default']);
  });

  it('are read backwards, to tell which values go with the rest of a row', async () => {
    const rows = times(200, (row) => [`k${row % 10}`, `v${row % 5}`]);
    const [{ consequences, lexicon }] = (await surveyed(rows)).workspace.columns;
    const fits = ['k0', 'k5', 'k1', 'new'].map((text) => Math.sign(consequences.fit(0, lexicon.of(text))));
    expect(fits).toEqual([1, 1, -1, 0]);
  });
});

it('finds a cell that is part of another, and checks it row by row', async () => {
  const rows = times(64, (row) => [['NE', 'SW', 'NW'][row % 3], row]).map(([zone, row]) => [
    zone,
    `${zone}-${row}`,
    'Open',
  ]);
  const { relations, workspace } = await surveyed(rows);
  expect(relations.map(({ embeddings }) => embeddings)).toEqual([
    [{ other: 1, isPart: false }],
    [{ other: 0, isPart: true }],
    [],
  ]);
  const [zones, codes] = workspace.columns.map(({ embeddings }) => embeddings);
  expect([zones.share(0, 'NE'), zones.share(0, 'SW')]).toEqual([1, 0]);
  expect([codes.share(1, 'SW-9'), codes.share(1, 'NE-9')]).toEqual([1, 0]);
});

it('finds the columns that are null together', async () => {
  const rows = times(210, (row) => [
    row % 5 ? 'a' : '',
    row % 5 && row !== 1 ? 'b' : 'N/A',
    row % 3 ? 'c' : '',
  ]);
  const { relations, workspace } = await surveyed(rows);
  expect(relations.map(({ nullPartners }) => nullPartners)).toEqual([[1], [0], []]);
  expect([0, 1].map((row) => countNulls(workspace.columns[1].nullPartners, row))).toEqual([1, 0]);
});
