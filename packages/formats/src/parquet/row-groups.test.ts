import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { rowGroups } from './row-groups';

test('long texts end a row group early, but never before its first row', () => {
  const rows = ['abcdef', 'é', 'é', '', 'a', 'b'].map((text) => [text, 'x']);
  const table = tableFromRows(['A', 'B'], rows);
  expect([...rowGroups(table, 6)].join(' ')).toBe('0,1 1,3 3,6');
  expect([...rowGroups(table, Infinity)]).toEqual([[0, 6]]);
});
