import { countCodes, type Table, textsOf } from '@emend/table';
import { inferColumnType } from './infer-column-type';
import { NOWHERE, type Original, originalColumn, originalRow, unchangedIn } from './original';
import type { ColumnType } from './reading';

/** How a column is to be written in a format that has types. */
export interface TypedColumn {
  /** If it is the original's, a repaired cell need not be of it. */
  readonly type: ColumnType;
  /** Whether the blank in this row is a null, and not an empty string. */
  readonly isNull: (row: number) => boolean;
}

/** Each column's type in the original, or else the one inferred from its cells as they now stand. */
export async function typedColumns(table: Table, original?: Original): Promise<TypedColumn[]> {
  if (!original) return table.columns.map(() => ({ type: 'text', isNull: () => false }));
  const columns: TypedColumn[] = [];
  for (const [column, cells] of table.columns.entries()) {
    const source = original.reading.sourceColumns?.[originalColumn(original, column)];
    const type = source?.type ?? (await inferColumnType(table.header[column], cells));
    columns.push({ type, isNull: type === 'text' ? nullsInText(table, original, column) : () => true });
  }
  return columns;
}

/** A blank stays what it was. A new one is a null only if the column already had some. */
function nullsInText(table: Table, original: Original, column: number): TypedColumn['isNull'] {
  const place = originalColumn(original, column);
  const source = original.reading.sourceColumns?.[place];
  if (place === NOWHERE || !source) return () => false;
  const before = original.reading.table.columns[place];
  const emptyStrings = new Set(source.emptyStrings);
  const hasNulls = (countCodes(before)[textsOf(before).indexOf('')] ?? 0) > emptyStrings.size;
  const isUnchanged = unchangedIn(table, original, column);
  return (row) => hasNulls && !(isUnchanged(row) && emptyStrings.has(originalRow(original, row)));
}
