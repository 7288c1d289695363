import { rowAt, type Table, valueAt } from '@emend/table';
import { expect, test } from 'vitest';
import { generateSample } from './generate-sample';

const rowsOf = (table: Table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
const { dirty, clean } = generateSample();
const column = (table: Table, heading: string) => table.columns[table.header.indexOf(heading)];
const DEPENDENCIES = [
  ['Customer', 'City'],
  ['City', 'Country'],
  ['Product', 'Category'],
  ['Product', 'Unit price'],
];

test('a seed gives one table, and another seed another', () => {
  expect(generateSample()).toEqual({ dirty, clean });
  expect(rowsOf(generateSample({ seed: 2 }).dirty)).not.toEqual(rowsOf(dirty));
});

test.each([1, 2, 3])('5 to 7 cells in 100 are wrong with seed %i', (seed) => {
  const sample = generateSample({ seed });
  const truth = rowsOf(sample.clean).flat();
  const share =
    rowsOf(sample.dirty)
      .flat()
      .filter((value, cell) => value !== truth[cell]).length / truth.length;
  expect(share).toBeGreaterThan(0.05);
  expect(share).toBeLessThan(0.07);
});

test.each([0, 1, 1200, 50_000])('%i rows have unique orders and keep their dependencies', (rows) => {
  const sample = generateSample({ rows });
  expect([sample.dirty.rowCount, column(sample.clean, 'Order').values.length]).toEqual([rows, rows]);
  for (const [key, dependent] of DEPENDENCIES) {
    const [from, to] = [column(sample.clean, key), column(sample.clean, dependent)];
    const pairs = new Set(Array.from(from.codes, (code, row) => `${code} ${to.codes[row]}`));
    expect(pairs.size).toBe(from.values.length);
  }
});

test.each(DEPENDENCIES)('most rows with the same %s show the right %s', (key, dependent) => {
  const [keys, seen, truth] = [column(clean, key), column(dirty, dependent), column(clean, dependent)];
  for (let code = 0; code < keys.values.length; code++) {
    const rows = [...keys.codes.keys()].filter((row) => keys.codes[row] === code);
    const right = rows.filter((row) => valueAt(seen, row) === valueAt(truth, row));
    expect(right.length).toBeGreaterThan(Math.max(10, rows.length / 2));
  }
});

test.each([
  ['Date', /^\d\d\/\d\d\/2025$/],
  ['Customer', /^[A-Z ]+$/],
  ['City', /^$/],
  ['Country', /^N\/A$/],
  ['Product', / $/],
  ['Category', /^[a-z]+$/],
  ['Quantity', / pcs$/],
  ['Unit price', /^€/],
])('%s has mistakes like %s, and only in the dirty table', (heading, mistake) => {
  const has = (table: Table) => column(table, heading).values.some((value) => mistake.test(value));
  expect([has(dirty), has(clean)]).toEqual([true, false]);
});
