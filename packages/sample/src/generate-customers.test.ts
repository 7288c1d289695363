import { rowAt, type Table } from '@emend/table';
import { expect, test } from 'vitest';
import { generateCustomers } from './generate-customers';
import { generateSample } from './generate-sample';

const rowsOf = (table: Table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
const { dirty, clean } = generateCustomers();

test('every customer of the sample is in the register, in the same place', () => {
  const register = new Set(rowsOf(clean).map((row) => row.slice(0, 3).join()));
  const missing = rowsOf(generateSample().clean).filter((row) => !register.has(row.slice(2, 5).join()));
  expect(missing).toEqual([]);
});

test('every column but the name has mistakes', () => {
  const truth = rowsOf(clean);
  const spoilt = dirty.header.filter((_, position) =>
    rowsOf(dirty).some((row, index) => row[position] !== truth[index][position]),
  );
  expect(spoilt).toEqual(dirty.header.slice(1));
});
