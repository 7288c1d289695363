import { type Table, valueAt } from '@emend/table';
import type { ColumnLabel } from '../column-labels';
import { categoriesOf } from '../profile/shapes';
import { diff, type Edit } from './edits';

/** A labelled pair of a wrong and a right value, taken apart for the value correctors. */
export interface Correction {
  readonly column: number;
  readonly row: number;
  readonly before: string;
  readonly after: string;
  readonly categories: string;
  readonly edits: readonly Edit[];
}

export function learnCorrections(
  table: Table,
  { labels }: { labels: readonly (readonly ColumnLabel[])[] },
): Correction[] {
  return labels.flatMap((columnLabels, column) =>
    columnLabels.flatMap(({ row, correction: after }) => {
      if (after === undefined) return [];
      const before = valueAt(table.columns[column], row);
      return [{ column, row, before, after, categories: categoriesOf(before), edits: diff(before, after) }];
    }),
  );
}
