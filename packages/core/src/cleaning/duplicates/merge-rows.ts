import { type Column, columnOf, isBlank, textsOf, valueAt } from '@emend/table';
import type { ColumnSnapshot } from '../../ledger/snapshot/column-snapshot';

/** The column, with each group's first row holding its first confirmed value, or else the first there is. */
export function mergeRows(
  { current, decided }: ColumnSnapshot,
  groups: readonly (readonly number[])[],
): Column {
  if (groups.length === 0) return current;
  const codes = current.codes.slice();
  for (const rows of groups) {
    const filled = rows.filter((row) => !isBlank(valueAt(current, row)));
    codes[rows[0]] = codes[filled.find((row) => decided.get(row)?.approval) ?? filled[0] ?? rows[0]];
  }
  return columnOf(textsOf(current), codes);
}
