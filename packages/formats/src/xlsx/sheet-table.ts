import { setImmediate } from 'node:timers/promises';
import { TableBuilder } from '@emend/table';
import { FileError } from '../file-error';
import { countFigures, findHeader, type LineShape, numberedHeader } from '../find-header';
import { LIMITS } from '../limits';
import type { SourceColumn } from '../reading';
import { LineList } from '../wording';
import { type Spell, type Spelling, spellingOf, unitIn } from './number-text';
import type { Sheet, Value } from './sheet';

export const ROWS_JUDGED = 200;
const CELLS_BETWEEN_TURNS = 50_000;

/** Where a table is on its sheet. */
export interface Layout {
  readonly headerLine: number;
  readonly left: number;
  /** The sheet's row, from 0, for each of the table's. */
  readonly rows: readonly number[];
  readonly columns: readonly SheetColumn[];
}

/** What lies under a header. */
export class SheetColumn {
  /** How many numbers have each format. */
  readonly patterns = new Map<string, number>();
  texts = 0;
  numbers = 0;
  truths = 0;
  private readonly spells = new Map<string, Spell>();
  private hasUnits?: boolean;

  constructor(private readonly spelling: Spelling) {}

  count(value: Value, pattern: string): void {
    if (typeof value === 'string') this.texts++;
    else if (typeof value === 'boolean') this.truths++;
    else {
      this.numbers++;
      this.patterns.set(pattern, (this.patterns.get(pattern) ?? 0) + 1);
    }
  }

  /** Once all is counted. One unit for a whole column is left out, so that its cells are plain numbers. */
  textOf(value: Value | undefined, pattern: string): string {
    if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
    if (typeof value !== 'number') return String(value ?? '');
    let spell = this.spells.get(pattern);
    if (!spell) {
      this.hasUnits ??= !this.spelling.isFirstEdition && this.units().size > 1;
      spell = spellingOf(pattern, { ...this.spelling, hasUnits: this.hasUnits });
      this.spells.set(pattern, spell);
    }
    return spell(value);
  }

  private units(): Set<string> {
    return new Set(
      [...this.patterns.keys()].map((pattern) => unitIn(pattern).join('').trim()).filter(Boolean),
    );
  }
}

const isCell = (cell: Value | undefined): boolean => cell !== undefined;
const firstColumn = (rows: readonly Value[][]): number =>
  rows.reduce((first, row) => Math.min(first, row.findIndex(isCell)), Infinity);

function detectHeader({ rows }: Sheet): number {
  const top = rows.findIndex(Boolean);
  const judged = rows.slice(top, top + ROWS_JUDGED);
  const left = firstColumn(judged);
  const shapes = Array.from(
    judged,
    (row = [], index): LineShape => ({
      line: top + index + 1,
      width: Math.max(0, row.length - left),
      filled: row.filter(isCell).length,
      start: String(row[left] ?? ''),
      isComment: false,
      figures: countFigures(row.map(String)),
    }),
  );
  return findHeader(shapes) ?? top + 1;
}

export function layoutOf(sheet: Sheet, spelling: Spelling, headerLine: number): Layout {
  if (headerLine > LIMITS.headerLine)
    throw new FileError(`The table starts on row ${headerLine}. Remove the rows above it.`);
  if (headerLine > 0 && !sheet.rows[headerLine - 1]) {
    throw new FileError(
      `There is nothing on row ${headerLine}. Choose the header row that has the column names.`,
      'headerLine',
    );
  }
  const inTable = sheet.rows.slice(Math.max(0, headerLine - 1));
  const left = firstColumn(inTable);
  const right = inTable.reduce((last, row) => Math.max(last, row.length), 0);
  const columns = Array.from({ length: right - left }, () => new SheetColumn(spelling));
  const rows = [];
  for (let row = headerLine || sheet.rows.findIndex(Boolean); row < sheet.rows.length; row++) {
    // As in a CSV file, a gap in a lone column is a blank cell.
    if (sheet.rows[row] || columns.length === 1) rows.push(row);
    sheet.rows[row]?.forEach((value, column) => {
      columns[column - left].count(value, sheet.patterns[row][column]);
    });
  }
  return { headerLine, left, rows, columns };
}

export async function tableIn(
  sheet: Sheet,
  spelling: Spelling,
  givenLine: number | undefined,
  maxRows: number,
) {
  const layout = layoutOf(sheet, spelling, givenLine ?? detectHeader(sheet));
  const { headerLine, left, columns } = layout;
  const rows = layout.rows.slice(0, maxRows);
  const fieldsOf = (row: number) => {
    const [values = [], patterns = []] = [sheet.rows[row], sheet.patterns[row]];
    return columns.map((column, index) => column.textOf(values[left + index], patterns[left + index]));
  };
  const header = headerLine === 0 ? numberedHeader(columns.length) : fieldsOf(headerLine - 1);
  const builder = new TableBuilder(header);
  const rowsBetweenTurns = Math.ceil(CELLS_BETWEEN_TURNS / columns.length);
  for (const row of rows) {
    builder.add(fieldsOf(row));
    if (builder.rowCount % rowsBetweenTurns === 0) await setImmediate();
  }
  // The cells of any other column are spelt so that its type can be inferred from them.
  const sourceColumns = columns.map(({ texts, numbers, truths }, index): SourceColumn => {
    const emptyStrings =
      texts === 0 ? [] : [...rows.keys()].filter((row) => sheet.rows[rows[row]]?.[left + index] === '');
    return texts > emptyStrings.length && numbers + truths === 0
      ? { type: 'text', emptyStrings }
      : { emptyStrings };
  });
  const notes = [...notesOnRows(rows, headerLine), ...notesOnSheet(sheet, headerLine)];
  const unnamed = header.slice(1).filter((name) => name === '').length;
  if (givenLine === undefined && unnamed >= header.length / 2) {
    notes.push(
      `Row ${headerLine} was read as the header, but leaves ${unnamed} of ${header.length} columns unnamed. If the names are below it, choose that header row.`,
    );
  }
  return { table: builder.build(), headerLine, notes, sourceColumns };
}

function notesOnRows(rows: readonly number[], headerLine: number): string[] {
  const [above, empty] = [new LineList('row'), new LineList('row')];
  if (headerLine > 1) above.add(1, headerLine - 1);
  let next = headerLine;
  for (const row of rows) {
    if (row > next) empty.add(next + 1, row);
    next = row + 1;
  }
  return [
    ...above.note((which) => `Passed over ${which}, above the header on row ${headerLine}.`),
    ...empty.note((which) => `Passed over ${which}, with nothing in any cell.`),
  ];
}

/** Where the table differs from what was on the screen. */
function notesOnSheet(sheet: Sheet, headerLine: number): string[] {
  const listOf = (noun: 'row' | 'column', indexes: readonly number[], start: number, end: number) => {
    const list = new LineList(noun);
    const inTable = [...new Set(indexes)].filter((index) => index >= start && index < end);
    for (const index of inTable.sort((a, b) => a - b)) list.add(index + 1);
    return list;
  };
  const rowsOf = (indexes: readonly number[], end = sheet.rows.length) =>
    listOf('row', indexes, headerLine - 1, end);
  return [
    ...rowsOf(sheet.mergedRows).note(
      (which) =>
        `Merged cells start on ${which}. The first cell of each has the value, and the others are blank.`,
    ),
    ...rowsOf(sheet.uncalculatedRows, Infinity).note(
      (which) =>
        `Formulas on ${which} were saved without their values, and are blank. Open the workbook in a spreadsheet and save it again.`,
    ),
    ...rowsOf(sheet.hiddenRows).note((which) => `Read hidden ${which} too.`),
    ...listOf('column', sheet.hiddenColumns, 0, sheet.width).note((which) => `Read hidden ${which} too.`),
  ];
}
