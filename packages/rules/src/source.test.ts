import { tableFromRows } from '@emend/table';
import { expect, test, vi } from 'vitest';
import { checkRule, ruleSchema, sourceOf } from './index';

test('rules check a long column while it stays packed', () => {
  const rows = Array.from({ length: 40_000 }, (_, row) => [`é${row}`, `é${row + 1}`]);
  [rows[0][0], rows[1][0], rows[2][0], rows[3][0]] = ['', '\u00A0', 'n/a', 'é9'];
  const table = tableFromRows(['Code', 'Next'], rows);
  const unpacks = table.columns.map(({ packed }) => vi.spyOn(packed, 'toArray'));
  const broken = (rule) =>
    checkRule(ruleSchema.parse({ ...rule, missingValues: ['n/a'] }), sourceOf(table)).violatingCells;
  expect(broken({ kind: 'required', column: 0 })).toBe(3);
  // The two that are equal, and the three blanks.
  expect(broken({ kind: 'unique', columns: [0] })).toBe(5);
  expect(broken({ kind: 'length', column: 1, max: 5 })).toBe(30_001);
  for (const unpack of unpacks) expect(unpack).not.toHaveBeenCalled();
});
