import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { filterRows } from './row-filter';
import { countCodes, keepRows, rowAt, valueAt, withWrites } from './table';
import { tableFromRows } from './table-builder';
import { MAX_LOOSE } from './texts';

const value = fc.constantFrom('', ' ', 'a', 'A', '1', '01', '__proto__');
const columnOf = (values: string[]) =>
  tableFromRows(
    ['x'],
    values.map((each) => [each]),
  ).columns[0];

test('a table gives back its rows, and stores each value once', () => {
  const property = fc.property(fc.array(fc.tuple(value, value), { maxLength: 600, size: 'max' }), (rows) => {
    const table = tableFromRows(['x', 'x'], rows);
    expect(Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row))).toEqual(rows);
    expect(table.columns[0].values).toEqual([...new Set(rows.map(([first]) => first))]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a short row is filled, and a long one refused', () => {
  expect(rowAt(tableFromRows(['a', 'b'], [['1']]), 0)).toEqual(['1', '']);
  expect(() => tableFromRows(['a'], [['1', '2']])).toThrow('2 cells does not fit 1 columns');
});

test('codes are counted', () => {
  expect([...countCodes(columnOf(['a', 'b', 'a']))]).toEqual([2, 1]);
});

test('a long column is counted, cut and filtered while it stays packed', () => {
  const column = columnOf(Array.from({ length: MAX_LOOSE + 1000 }, (_, row) => `v${row}`));
  const unpack = vi.spyOn(column.packed, 'toArray');
  const filter = [{ column: 0, operator: 'is', value: 'v300' }] as const;
  expect(countCodes(column).filter((count) => count === 1).length).toBe(column.codes.length);
  expect(keepRows(column, [300, 7, 300])).toEqual({ values: ['v300', 'v7'], codes: Uint32Array.of(0, 1, 0) });
  expect(filterRows(filter, column.codes.length, () => column).indexOf(1)).toBe(300);
  expect(unpack).not.toHaveBeenCalled();
});

test('writes act as they would on an array, and leave the original and its codes alone', () => {
  const property = fc.property(
    fc.array(value, { minLength: 1 }),
    fc.array(fc.tuple(fc.nat(), value)),
    (values, picks) => {
      const writes = picks.map(([index, written]) => ({ row: index % values.length, value: written }));
      const expected = [...values];
      for (const write of writes) expected[write.row] = write.value;
      const column = columnOf(values);
      const changed = withWrites(column, writes);
      expect(values.map((_, row) => valueAt(changed, row))).toEqual(expected);
      expect(changed.values).toEqual([...new Set([...column.values, ...writes.map((write) => write.value)])]);
      expect(column).toEqual(columnOf(values));
    },
  );
  fc.assert(property, { seed: 1 });
});
