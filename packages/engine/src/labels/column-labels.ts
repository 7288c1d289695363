import { byRow, type LabelledRow, type Table, valueAt } from '@emend/table';

/** A definite answer about one cell. */
export interface ColumnLabel {
  readonly row: number;
  readonly wrong: boolean;
  /** Differs from what the cell holds. */
  readonly correction?: string;
}

export function checkLabels(table: Table, labels: readonly LabelledRow[]): void {
  for (const { row, cells } of labels) {
    if (!Number.isInteger(row) || row < 0 || row >= table.rowCount) {
      throw new RangeError(`A label is for row ${row}, but the table has ${table.rowCount} rows`);
    }
    if (cells.length !== table.columns.length) {
      throw new RangeError(
        `The label of row ${row} has ${cells.length} cells, but the table has ${table.columns.length} columns`,
      );
    }
  }
}

/** In row order. A row labelled twice keeps its later label. */
export const latestLabels = (labels: readonly LabelledRow[]): LabelledRow[] =>
  [...new Map(labels.map((label) => [label.row, label])).values()].sort(byRow);

/** Each column's definite labels, in row order. */
export function labelsByColumn(table: Table, labels: readonly LabelledRow[]): ColumnLabel[][] {
  const latest = latestLabels(labels);
  return table.columns.map((column, index) =>
    latest.flatMap(({ row, cells }): ColumnLabel[] => {
      const cell = cells[index];
      if (cell.kind === 'unsure' || cell.kind === 'rejected') return [];
      if (cell.kind === 'right' || cell.kind === 'wrong') return [{ row, wrong: cell.kind === 'wrong' }];
      return [
        cell.value === valueAt(column, row)
          ? { row, wrong: false }
          : { row, wrong: true, correction: cell.value },
      ];
    }),
  );
}
