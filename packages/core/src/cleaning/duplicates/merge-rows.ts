import { type Column, columnOf, isBlank, textsOf, valueAt } from '@emend/table';
import { isNull } from '@emend/text';
import type { ColumnSnapshot } from '../../ledger/snapshot/column-snapshot';

/** The column, with each group's first row holding its first confirmed value, or else its first. `N/A` and the like come last. */
export function mergeRows(
  { current, decided }: ColumnSnapshot,
  groups: readonly (readonly number[])[],
): Column {
  if (groups.length === 0) return current;
  const codes = current.codes.slice();
  for (const rows of groups) {
    const filled = rows.filter((row) => !isBlank(valueAt(current, row)));
    const real = filled.filter((row) => !isNull(valueAt(current, row)));
    const best = real.length > 0 ? real : filled;
    codes[rows[0]] = codes[best.find((row) => decided.get(row)?.approval) ?? best[0] ?? rows[0]];
  }
  return columnOf(textsOf(current), codes);
}
