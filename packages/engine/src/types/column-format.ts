import { type ColumnFindings, type Table, valueAt } from '@emend/table';
import {
  type ColumnFormat,
  type ColumnSettings,
  inferType,
  openFormat,
  type Sample,
  sampleOf,
} from '@emend/values';
import type { ColumnLabel } from '../labels/column-labels';
import { keptByColumn } from '../profile/kept-by-column';

/** Several tasks want it for one column. */
const typeOf = keptByColumn(
  (_, sample: Sample) => inferType(sample),
  ({ header }) => header,
);

export interface FormatInput {
  readonly column: number;
  readonly settings?: ColumnSettings;
  readonly labels: readonly ColumnLabel[];
}

/** A column's type and house style: as a person chose them, or else as its values and labels show them. */
export async function formatOf(
  table: Table,
  { column, settings, labels }: FormatInput,
): Promise<ColumnFormat | undefined> {
  const sample = sampleOf(table.header[column], table.columns[column]);
  const formatFor = await openFormat(
    settings?.type ?? (await typeOf(table.columns[column], sample)),
    sample,
    settings?.style,
  );
  return formatFor(
    labels.flatMap(({ row, wrong, correction }) => {
      const value = valueAt(table.columns[column], row);
      return wrong && correction === undefined ? [] : [{ value, truth: correction ?? value }];
    }),
  );
}

export async function describeFormat(table: Table, input: FormatInput): Promise<ColumnFindings['format']> {
  const format = await formatOf(table, input);
  return format && { type: format.type, example: format.example };
}
