import { expect, test } from 'vitest';
import { describeFilter, filterRows } from './row-filter';
import { tableFromRows } from './table-builder';

const rows = [
  ['Leeds', '9', '2024-01-31'],
  ['leeds ', '10', '2024-02-01'],
  ['', 'n/a', ''],
  [' ', '-2.5', '2023-12-01'],
];
const table = tableFromRows(['Town', 'Total', 'Day'], rows);
const passing = (...conditions) => {
  const filter = conditions.map(([column, operator, value = '']) => ({ column, operator, value }));
  const mask = filterRows(filter, table.rowCount, (column) => table.columns[column]);
  return [...mask.keys()].filter((row) => mask[row]);
};

test.each([
  [[0, 'is', 'Leeds'], [0]],
  [
    [0, 'isNot', 'Leeds'],
    [1, 2, 3],
  ],
  [
    [0, 'contains', 'EED'],
    [0, 1],
  ],
  [[0, 'startsWith', 'eed'], []],
  [
    [0, 'isBlank'],
    [2, 3],
  ],
  [
    [0, 'isNotBlank'],
    [0, 1],
  ],
  [
    [1, 'atLeast', '9'],
    [0, 1],
  ],
  [
    [1, 'atMost', '9'],
    [0, 3],
  ],
  [
    [2, 'atMost', '2024-01-31'],
    [0, 3],
  ],
])('%j passes rows %j', (condition, expected) => {
  expect(passing(condition)).toEqual(expected);
});

test('a row must meet every condition, and meets an empty filter', () => {
  expect(passing([0, 'contains', 'leeds'], [1, 'atLeast', '10'])).toEqual([1]);
  expect(passing()).toEqual([0, 1, 2, 3]);
});

test('a filter reads as a sentence', () => {
  const filter = [
    { column: 0, operator: 'isBlank', value: 'left over' },
    { column: 1, operator: 'atLeast', value: '9' },
  ];
  expect(describeFilter(filter, (column) => table.header[column])).toBe(
    'Town is blank and Total is at least “9”',
  );
});
