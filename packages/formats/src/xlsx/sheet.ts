import { figure } from '@emend/text/words';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { cellTooLong, refuseLargeTable } from '../over-limit';
import { cellName } from './places';

/** A date is its serial number. A bigint is a whole number with more digits than a double holds. */
export type Value = string | number | bigint | boolean;

/** A workbook of any kind. */
export interface Workbook {
  readonly sheets: readonly { readonly name: string; readonly isHidden: boolean }[];
  readonly isFrom1904: boolean;
  /** At least the first `maxRows` rows that have cells. */
  read(index: number, maxRows: number): Promise<Sheet>;
}

/** A sheet's cells, by row and column from 0, with holes where there are none. */
export class Sheet {
  /** An empty text was put there on purpose. */
  readonly rows: Value[][] = [];
  /** The format of each number. */
  readonly patterns: string[][] = [];
  /** The rows on which merged cells start. */
  readonly mergedRows: number[] = [];
  /** The rows with a formula that was saved without its value. */
  readonly uncalculatedRows: number[] = [];
  readonly hiddenRows: number[] = [];
  readonly hiddenColumns: number[] = [];
  filledRows = 0;
  width = 0;

  /** A sheet's own word for its size counts cells that only have a colour, so it is judged cell by cell. */
  set(row: number, column: number, value: Value, pattern: string): void {
    if (row >= this.rows.length || column >= this.width) this.growTo(row, column);
    if (typeof value === 'string' && value.length > LIMITS.cellLength)
      throw cellTooLong(cellName(row, column));
    if (!this.rows[row]) {
      [this.rows[row], this.patterns[row]] = [[], []];
      this.filledRows++;
    }
    this.rows[row][column] = typeof value === 'string' ? value.toWellFormed() : value;
    this.patterns[row][column] = pattern;
  }

  private growTo(row: number, column: number): void {
    const height = Math.max(this.rows.length, row + 1);
    this.width = Math.max(this.width, column + 1);
    refuseLargeTable(`The cell ${cellName(row, column)}`, height, this.width);
    if (height * this.width > LIMITS.sheetCells) {
      throw new FileError(
        `By row ${figure(height)}, the sheet is over the limit of ${figure(LIMITS.sheetCells)} cells. Remove any stray cells, or save it as CSV, which may be far larger.`,
      );
    }
  }
}
