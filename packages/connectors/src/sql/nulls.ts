import type { Reading } from '@emend/formats/lean';
import { valueAt } from '@emend/table';
import type { SourceColumn } from '../schema';
import type { Value } from '../types';

const emptyRows = new WeakMap<readonly number[], Set<number>>();

/** What the source held, by the place in its extract. The cell alone is blank for a null and for an empty string. */
export function valueRead({ table, sourceColumns }: Reading, row: number, column: number): Value {
  const cell = valueAt(table.columns[column], row);
  if (cell !== '') return cell;
  const rows = sourceColumns?.[column].emptyStrings ?? [];
  if (!emptyRows.has(rows)) emptyRows.set(rows, new Set(rows));
  return emptyRows.get(rows)?.has(row) ? '' : null;
}

/** What a repair to blank writes. */
export const blankIn = ({ isNullable }: SourceColumn): Value => (isNullable ? null : '');
