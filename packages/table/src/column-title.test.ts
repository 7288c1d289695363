import { expect, test } from 'vitest';
import { columnTitle } from './column-title';

test('blank and repeated headers are told apart by position', () => {
  const header = ['City', '', 'Cost', ' ', 'Cost'];
  expect(header.map((_, column) => columnTitle(header, column))).toEqual([
    'City',
    'Column 2',
    'Cost (column 3)',
    'Column 4',
    'Cost (column 5)',
  ]);
});
