import { rowAt } from '@emend/table';
import { expect, test } from 'vitest';
import { errorsIn } from '../trial';
import { generateTables } from './generate';

const ROWS = 4000;
const tables = generateTables({ rows: ROWS });

test('half of the columns are nearly unique, and a twentieth of each is wrong', () => {
  expect(tables.clean.columns.filter(({ values }) => values.length > 0.9 * ROWS)).toHaveLength(6);
  for (const rows of errorsIn(tables)) expect(Math.abs(rows.length / ROWS - 0.05)).toBeLessThan(0.015);
});

test('a smaller table is the top of a larger one', () => {
  expect(rowAt(generateTables({ rows: 100 }).dirty, 99)).toEqual(rowAt(tables.dirty, 99));
});

test('a wide table has as many columns as asked for, each with a name of its own', () => {
  expect(new Set(generateTables({ rows: 2, columns: 14 }).dirty.header).size).toBe(14);
});
