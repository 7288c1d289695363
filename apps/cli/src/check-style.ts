import type { Table } from '@emend/table';
import type { ColumnSettings } from '@emend/values/settings';

/** Throws a `RangeError` if the column's type, whether given or inferred, cannot be written in its style. */
export async function checkStyle(
  table: Table,
  column: number,
  { type, style }: ColumnSettings,
): Promise<void> {
  if (style === undefined) return;
  const { inferType, openFormat, sampleOf } = await import('@emend/values');
  const sample = sampleOf(table.header[column], table.columns[column]);
  const name = type ?? (await inferType(sample));
  if (name === 'text')
    throw new RangeError('The column is read as text, which has no style. Give it another type.');
  await openFormat(name, sample, style);
}
