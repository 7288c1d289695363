import { TableBuilder } from '@emend/table';
import { readXlsx as readWorkbook } from 'hucre/xlsx';
import { wholeFile } from '../byte-source';
import { FileError } from '../file-error';
import { findHeader, type LineShape } from '../find-header';
import { LIMITS } from '../limits';
import type { Reading, ReadOptions } from '../reading';
import type { ReadingSettings } from '../settings';
import { LineList } from '../wording';
import { readSheet, type SheetRow, type SheetText } from './read-sheet';
import { damaged, repack } from './repack';

const ROWS_JUDGED = 200;
const MAX_COVER_LINES = 20;

/** The sheet that is asked for, or else the first that is more than a cover. Hidden sheets come last. */
export async function readXlsx(
  bytes: AsyncIterable<Uint8Array>,
  { settings: given = {}, maxRows = Infinity }: ReadOptions,
): Promise<Reading> {
  const workbook = await repack(await wholeFile(bytes));
  const listed: { name: string; index: number; isHidden: boolean }[] = [];
  const names = () => listed.map(({ name }) => name);
  try {
    const { dateSystem } = await readWorkbook(workbook, {
      sheets: ({ name, index, hidden, veryHidden }) => {
        listed.push({ name, index, isHidden: Boolean(hidden || veryHidden) });
        return false;
      },
    });
    const candidates = listed
      .filter(({ name }) => given.sheet === undefined || name === given.sheet)
      .sort((a, b) => Number(a.isHidden) - Number(b.isHidden));
    if (candidates.length === 0)
      throw new FileError('The workbook has no sheet of that name. Choose another sheet.', 'sheet');
    let found: (ReturnType<typeof tableIn> & { name: string }) | undefined;
    for (const { name, index, isHidden } of candidates) {
      if (found && isHidden) break;
      const sheet = await readSheet(
        workbook,
        index,
        dateSystem === '1904',
        (given.headerLine ?? 0) + ROWS_JUDGED + maxRows,
      );
      if (!sheet?.rows.some(hasCells)) continue;
      const isCover = isCoverSheet(sheet);
      if (!found || !isCover) found = { name, ...tableIn(sheet, given, maxRows) };
      if (!isCover) break;
    }
    if (!found) {
      throw given.sheet === undefined
        ? new FileError('The workbook is empty.')
        : new FileError('The sheet is empty. Choose another sheet.', 'sheet');
    }
    const { name, table, headerLine, notes } = found;
    if (given.sheet === undefined && listed.length > 1) {
      notes.unshift(
        `The workbook has ${listed.length} sheets, and “${name}” was read. Choose the sheet to read another.`,
      );
    }
    return {
      table,
      settings: { format: 'xlsx', sheet: name, headerLine },
      notes,
      setAside: [],
      sheets: names(),
    };
  } catch (error) {
    const refusal = error instanceof FileError ? error : damaged();
    refusal.found.sheets = names();
    throw refusal;
  }
}

const isCell = (cell: string | null): boolean => cell !== null;
const hasCells = (row: SheetRow): boolean => row.some(isCell);
const firstColumn = (rows: readonly SheetRow[]): number =>
  rows.reduce((first, row) => (hasCells(row) ? Math.min(first, row.findIndex(isCell)) : first), Infinity);

/** A few lines of prose, as a report puts before its tables. */
function isCoverSheet({ rows }: SheetText): boolean {
  const lines = rows.filter(hasCells);
  return lines.length <= MAX_COVER_LINES && lines.every((row) => row.filter(isCell).length === 1);
}

function detectHeader(rows: readonly SheetRow[]): number {
  const top = rows.findIndex(hasCells);
  const judged = rows.slice(top, top + ROWS_JUDGED);
  const left = firstColumn(judged);
  const shapes = judged.map(
    (row, index): LineShape => ({
      line: top + index + 1,
      width: Math.max(0, row.findLastIndex(isCell) + 1 - left),
      filled: row.filter(isCell).length,
      start: row[left] ?? '',
      isComment: false,
    }),
  );
  return findHeader(shapes) ?? top + 1;
}

function tableIn(sheet: SheetText, given: ReadingSettings, maxRows: number) {
  const headerLine = given.headerLine ?? detectHeader(sheet.rows);
  if (headerLine > LIMITS.headerLine)
    throw new FileError(`The table starts on row ${headerLine}. Remove the rows above it.`);
  const rows = sheet.rows.slice(headerLine - 1, sheet.rows.findLastIndex(hasCells) + 1);
  if (!hasCells(rows[0] ?? [])) {
    throw new FileError(
      `There is nothing on row ${headerLine}. Choose the header row that has the column names.`,
      'headerLine',
    );
  }
  const left = firstColumn(rows);
  const right = rows.reduce((last, row) => Math.max(last, row.findLastIndex(isCell) + 1), 0);
  const fieldsOf = (row: SheetRow) => row.slice(left, right).map((cell) => cell ?? '');
  const header = fieldsOf(rows[0]);
  const builder = new TableBuilder(header);
  const [above, empty] = [new LineList('row'), new LineList('row')];
  if (headerLine > 1) above.add(1, headerLine - 1);
  for (let index = 1; index < rows.length && builder.rowCount < maxRows; index++) {
    // As in a CSV file, a gap in a lone column is a blank cell.
    if (hasCells(rows[index]) || header.length === 1) builder.add(fieldsOf(rows[index]));
    else empty.add(headerLine + index);
  }
  const notes = [
    ...above.note((which) => `Passed over ${which}, above the header on row ${headerLine}.`),
    ...empty.note((which) => `Passed over ${which}, with nothing in any cell.`),
    ...notesOnSheet(sheet, headerLine),
  ];
  const unnamed = header.slice(1).filter((name) => name === '').length;
  if (given.headerLine === undefined && unnamed >= header.length / 2) {
    notes.push(
      `Row ${headerLine} was read as the header, but leaves ${unnamed} of ${header.length} columns unnamed. If the names are below it, choose that header row.`,
    );
  }
  return { table: builder.build(), headerLine, notes };
}

/** Where the table differs from what was on the screen. */
function notesOnSheet(
  { rows, merges = [], rowDefs, columns = [], uncalculated }: SheetText,
  headerLine: number,
): string[] {
  const listOf = (indexes: Iterable<number>) => {
    const list = new LineList('row');
    const inTable = [...new Set(indexes)].filter((row) => row >= headerLine - 1 && row < rows.length);
    for (const row of inTable.sort((a, b) => a - b)) list.add(row + 1);
    return list;
  };
  const hiddenRows = [...(rowDefs ?? [])].filter(([, { hidden }]) => hidden).map(([row]) => row);
  const hiddenColumns = new LineList('column');
  columns.slice(0, rows[0].length).forEach((column, index) => {
    if (column?.hidden) hiddenColumns.add(index + 1);
  });
  return [
    ...listOf(merges.map(({ startRow }) => startRow)).note(
      (which) =>
        `Merged cells start on ${which}. The first cell of each has the value, and the others are blank.`,
    ),
    ...listOf(uncalculated).note(
      (which) =>
        `Formulas on ${which} were saved without their values, and are blank. Open the workbook in a spreadsheet and save it again.`,
    ),
    ...listOf(hiddenRows).note((which) => `Read hidden ${which} too.`),
    ...hiddenColumns.note((which) => `Read hidden ${which} too.`),
  ];
}
