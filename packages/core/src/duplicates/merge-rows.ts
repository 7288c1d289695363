import { type Table, valueAt } from '@emend/table';
import type { ColumnSnapshot } from '../snapshot/column-snapshot';

/** One row for each group, in the place of its first: in each column, the first confirmed value, or else the first there is. */
export function mergeRows(
  table: Table,
  snapshots: readonly ColumnSnapshot[],
  groups: readonly (readonly number[])[],
): Table {
  const dropped = new Set(groups.flatMap((rows) => rows.slice(1)));
  const columns = snapshots.map(({ current, decided }) => {
    const codes = current.codes.slice();
    for (const rows of groups) {
      const filled = rows.filter((row) => valueAt(current, row).trim() !== '');
      codes[rows[0]] = codes[filled.find((row) => decided.get(row)?.vouch) ?? filled[0] ?? rows[0]];
    }
    return { values: current.values, codes: codes.filter((_, row) => !dropped.has(row)) };
  });
  return { header: table.header, columns, rowCount: table.rowCount - dropped.size };
}
