import { figure } from '@emend/text/words';
import { cellRef, readXlsx, type Sheet, streamXlsxRows } from 'hucre/xlsx';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { cellTooLong, refuseLargeTable } from '../over-limit';
import { type Spell, spellingOf } from './number-text';

const START_OF_1904 = Date.UTC(1904, 0, 1);
const DAY_MS = 86_400_000;
const TEXTS_REMEMBERED = 20_000;

/** Null where there is no cell. An empty text was put there on purpose. */
export type SheetRow = (string | null)[];

export interface SheetText extends Pick<Sheet, 'merges' | 'rowDefs' | 'columns'> {
  rows: SheetRow[];
  /** Rows, from 0, with a formula that was saved without its value. */
  uncalculated: Set<number>;
}

/** The first `maxRows` rows of a sheet as text, or nothing if it has no cell. */
export async function readSheet(
  workbook: Uint8Array,
  index: number,
  isFrom1904: boolean,
  maxRows: number,
): Promise<SheetText | undefined> {
  const { height, width } = await usedRange(workbook, index, maxRows);
  if (height === 0) return undefined;
  const range = `A1:${cellRef(height - 1, width - 1)}`;
  // Hucre makes dates of numbers. Counted from 1904, with no false leap day, they turn back into the same numbers.
  const options = { sheets: [index], range, maxRows: height, readStyles: true, dateSystem: '1904' as const };
  const [{ rows, cells, merges, rowDefs, columns }] = (await readXlsx(workbook, options)).sheets;
  const spellings = new Map<string, Spell>();
  const uncalculated = new Set<number>();

  const textOf = (value: Sheet['rows'][number][number], row: number, column: number) => {
    if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
    if (typeof value === 'string' && value !== '') {
      if (value.length > LIMITS.cellLength) throw cellTooLong(cellRef(row, column));
      return value.toWellFormed();
    }
    const cell = cells?.get(`${row},${column}`);
    if (value === null && cell?.formula !== undefined) uncalculated.add(row);
    if (value === null || typeof value === 'string') return cell?.formula === undefined ? value : null;
    const number = value instanceof Date ? (value.getTime() - START_OF_1904) / DAY_MS : value;
    if (Number.isNaN(number)) {
      throw new FileError(
        `The cell ${cellRef(row, column)} is formatted as a date, but is far too large to be one. Format it as a number.`,
      );
    }
    // The built-in dates of East Asian editions come without a pattern.
    const pattern = cell?.style?.numFmt ?? (value instanceof Date ? 'yyyy-mm-dd' : 'General');
    const spell = spellings.get(pattern) ?? remembering(spellingOf(pattern, isFrom1904));
    spellings.set(pattern, spell);
    return spell(number);
  };
  return {
    rows: rows.map((values, row) => values.map((value, column) => textOf(value, row, column))),
    uncalculated,
    merges,
    rowDefs,
    columns,
  };
}

/** Formatting is slow, and a column's dates and codes repeat. */
function remembering(spell: Spell): Spell {
  const texts = new Map<number, string>();
  return (value) => {
    const text = texts.get(value) ?? spell(value);
    if (texts.size < TEXTS_REMEMBERED) texts.set(value, text);
    return text;
  };
}

/**
 * Found by streaming, before the sheet is held whole. A sheet's own word for its size counts cells that
 * only have a colour, and one stray cell in a far corner would fill the memory with blanks.
 */
async function usedRange(workbook: Uint8Array, sheet: number, maxRows: number) {
  let [height, width, filledRows] = [0, 0, 0];
  for await (const { index, values } of streamXlsxRows(workbook, { sheet })) {
    const filled = values.findLastIndex((value) => value !== null) + 1;
    if (filled === 0) continue;
    [height, width] = [Math.max(height, index + 1), Math.max(width, filled)];
    refuseLargeTable(`The cell ${cellRef(index, filled - 1)}`, height, width);
    if (height * width > LIMITS.sheetCells) {
      throw new FileError(
        `By row ${figure(height)}, the sheet is over the limit of ${figure(LIMITS.sheetCells)} cells. Remove any stray cells, or save it as CSV, which may be far larger.`,
      );
    }
    if (++filledRows >= maxRows) break;
  }
  return { height, width };
}
