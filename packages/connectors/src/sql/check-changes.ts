import { ConnectorError } from '../connector-error';
import type { Shape, SourceColumn } from '../schema';
import type { Change, Changes } from '../types';
import { objectionTo } from './meaning';

interface Cell extends Omit<Change, 'key'> {
  /** Its place among the changes. */
  readonly index: number;
  readonly into: SourceColumn;
  /** Why it cannot be written, if that shows without the server. */
  readonly objection?: string;
}

export interface ChangedRow {
  readonly key: readonly string[];
  readonly cells: readonly Cell[];
}

/** Sorts changes by row. Those that no row could take go to `refuse`. */
export function byRow(
  shape: Shape,
  { target, key, changes }: Changes,
  refuse: (index: number, reason: string) => void,
) {
  const columns = new Map(shape.columns.map((column) => [column.name, column]));
  if (key.length === 0)
    throw new ConnectorError('rejected', `Rows of ${target.table} cannot be updated without a key.`);
  const keyColumns = key.map((name) => {
    const column = columns.get(name);
    if (column) return column;
    throw new ConnectorError('missing', `The table ${target.table} has no column ${name}, which is its key.`);
  });
  const rows = new Map<string, { key: string[]; cells: Cell[] }>();
  for (const [index, change] of changes.entries()) {
    const into = columns.get(change.column);
    const values = change.key.filter((value) => value !== null);
    const id = JSON.stringify(values);
    const row = rows.get(id) ?? { key: values, cells: [] };
    if (!into) refuse(index, 'The table has no such column.');
    // The row could not be found again, to repeat the change or to revert it.
    else if (key.includes(change.column)) refuse(index, 'The column is part of the key.');
    else if (values.length !== key.length) refuse(index, 'The row has no key.');
    else if (row.cells.some((cell) => cell.into === into))
      refuse(index, 'Another change has the same key and column.');
    else {
      const { was, now, column } = change;
      row.cells.push({ index, column, into, was, now, objection: objectionTo(shape.kind, into, now) });
      rows.set(id, row);
    }
  }
  return { key: keyColumns, rows: [...rows.values()] as ChangedRow[] };
}
