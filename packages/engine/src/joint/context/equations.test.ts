import { seededRandom, tableFromRows } from '@emend/table';
import { expect, it } from 'vitest';
import { runThrough, scoreOf, withTruth } from '../../testing/deliveries';
import { joint } from '../joint';
import { findEquation, solve } from './equations';

const HEADER = ['Line', 'Count', 'Price', 'Total', 'Paid', 'Owed', 'Billed'];

function invoices() {
  const random = seededRandom(1, 'invoices');
  const upTo = (limit) => 1 + Math.floor(random() * limit);
  return Array.from({ length: 400 }, (_, line) => {
    const [count, cents, paid, owed] = [upTo(12), upTo(9000), upTo(900), upTo(900)];
    return [
      line + 1,
      count,
      (cents / 100).toFixed(2),
      ((count * cents) / 100).toFixed(2),
      paid,
      owed,
      paid + owed,
    ].map(String);
  });
}

it('finds each column’s sum or product, and none where there is none', () => {
  const table = tableFromRows(HEADER, invoices());
  const product = { operator: '×', columns: [1, 2, 3], decimals: [0, 2, 2] };
  const sum = { operator: '+', columns: [4, 5, 6], decimals: [0, 0, 0] };
  expect(HEADER.map((_, column) => findEquation(table, column))).toEqual([
    undefined,
    product,
    product,
    product,
    sum,
    sum,
    sum,
  ]);
});

it('does not take a copied column and a column of zeros or ones for an equation', () => {
  const table = tableFromRows(
    ['A', 'B', 'C', 'D'],
    invoices().map(([, , price]) => [price, '0', '1', price]),
  );
  expect(findEquation(table, 3)).toBeUndefined();
});

it('solves for a term only if it can be written as its column’s values are', () => {
  const product = { operator: '×', columns: [0, 1, 2], decimals: [0, 2, 2] };
  expect(solve(product, ['3', '1.10', ''], 2)).toBe('3.30');
  expect(solve(product, ['9', '1.10', '3.30'], 0)).toBe('3');
  expect(solve(product, ['3', '1.10', '3.80'], 0)).toBeUndefined();
  expect(solve(product, ['3', '0.00', '3.80'], 0)).toBeUndefined();
});

it('repairs totals that nothing else could, and names the equation', async () => {
  const clean = invoices();
  const dirty = clean.map((cells, row) =>
    row % 20 === 0 ? cells.with(3, clean[row + 7][3]) : row % 20 === 10 ? cells.with(5, '') : cells,
  );
  const table = withTruth(HEADER, dirty, clean);
  const { findings } = await runThrough(joint, table, { budget: 10 });
  expect(scoreOf(table, findings).repair.f1).toBeGreaterThan(0.85);
  expect(findings[3].proposals.find(({ confidence }) => confidence < 1)).toMatchObject({
    pattern: expect.stringContaining('Count × Price = Total'),
    groupColumns: [1, 2],
  });
});
