import { type Table, valueAt } from '@emend/table';
import { categoriesOf, diff, type Splice } from '@emend/text';
import type { ColumnLabel } from '../../labels/column-labels';
import { asRewrites, type Rewrite } from './rewrites';

/** A labelled pair of a wrong and a right value, taken apart for the value correctors. */
export interface Correction {
  readonly column: number;
  readonly row: number;
  readonly before: string;
  readonly after: string;
  readonly categories: string;
  readonly edits: readonly Splice[];
  readonly rewrites?: readonly Rewrite[];
}

export function learnCorrections(
  table: Table,
  { labels }: { labels: readonly (readonly ColumnLabel[])[] },
): Correction[] {
  return labels.flatMap((columnLabels, column) =>
    columnLabels.flatMap(({ row, correction: after }) => {
      if (after === undefined) return [];
      const before = valueAt(table.columns[column], row);
      const edits = diff(before, after);
      return [
        {
          column,
          row,
          before,
          after,
          edits,
          categories: categoriesOf(before),
          rewrites: asRewrites(before, after, edits),
        },
      ];
    }),
  );
}

/** Keeps the work on a wide table from growing with the square of its columns. */
const MAX_BORROWED = 300;

/** What one column learns from: all its own corrections, and a limited number of the others'. */
export function correctionsFor(column: number, all: readonly Correction[]): Correction[] {
  let borrowed = 0;
  return all.filter((correction) => correction.column === column || borrowed++ < MAX_BORROWED);
}
