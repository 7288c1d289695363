import { type LabelledRow, type Table, valueAt } from '@emend/table';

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

/** Each column's labels in row order, without the unsure ones. A row labelled twice keeps its later label. */
export function labelsByColumn(table: Table, labels: readonly LabelledRow[]): ColumnLabel[][] {
  const latest = [...new Map(labels.map((label) => [label.row, label])).values()].sort(
    (a, b) => a.row - b.row,
  );
  return table.columns.map((column, index) =>
    latest.flatMap(({ row, cells }): ColumnLabel[] => {
      const cell = cells[index];
      if (cell.kind === 'unsure') return [];
      if (cell.kind !== 'corrected') return [{ row, wrong: cell.kind === 'wrong' }];
      return [
        cell.value === valueAt(column, row)
          ? { row, wrong: false }
          : { row, wrong: true, correction: cell.value },
      ];
    }),
  );
}
