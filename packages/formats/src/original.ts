import { type Column, type Table, textsOf, valueAt } from '@emend/table';
import type { Reading } from './reading';

/** The place of a row or a column that the original does not have. */
export const NOWHERE = -1;

/** The file that a table came from. A writer takes types from it, and leaves unchanged cells as they were. */
export interface Original {
  readonly name: string;
  /** Its bytes as they were saved, from the start, as often as asked. */
  readonly open: () => AsyncIterable<Uint8Array> | Promise<AsyncIterable<Uint8Array>>;
  readonly reading: Reading;
  /** For each row of the table, its row in `reading.table`, or `NOWHERE`. Left out, the same row. */
  readonly rows?: ArrayLike<number>;
  /** Likewise for each column. */
  readonly columns?: ArrayLike<number>;
  /** Steps chose the columns and their order, so a JSON object follows that, and gets each new key. */
  readonly isReshaped?: boolean;
  /**
   * Whether what the file holds besides the table's own cells may be written too: other sheets, titles,
   * comments, metadata. Never for someone from whom a part of the file is hidden.
   */
  readonly mayKeepRest: boolean;
}

/** Whether a column holds only values that the file had in it, and so is still of the file's type. */
export function holdsOnly(column: Column, filed: Column): boolean {
  const texts = textsOf(column);
  const [codesInFile, blank] = [textsOf(filed).codesOf(texts), texts.indexOf('')];
  return column.codes.every((code) => codesInFile[code] >= 0 || code === blank);
}

export const originalRow = ({ rows, reading }: Original, row: number): number =>
  rows ? rows[row] : row < reading.table.rowCount ? row : NOWHERE;

export const originalColumn = ({ columns, reading }: Original, column: number): number =>
  columns ? columns[column] : column < reading.table.columns.length ? column : NOWHERE;

/** Tells, by its row in the table, whether a cell of this column has a place in the original and the same text there. */
export function unchangedIn(table: Table, original: Original, column: number): (row: number) => boolean {
  const [now, before] = [
    table.columns[column],
    original.reading.table.columns[originalColumn(original, column)],
  ];
  return (row) => {
    const place = originalRow(original, row);
    if (!before || place === NOWHERE) return false;
    return (now === before && row === place) || valueAt(now, row) === valueAt(before, place);
  };
}
