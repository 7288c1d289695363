import { buffer } from 'node:stream/consumers';
import { type CellObject, CFB, type ParsingOptions, read, set_cptable, type WorkSheet } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { lockedWorkbook } from '../other-formats';
import { type Parts, refuseLargeWorkbook } from './parts';
import { Sheet, type Workbook } from './sheet';

// Before Excel 97, text was in the code page of the computer that saved it.
set_cptable(codePages);

const CONTAINER = 'd0cf11e0';
const ERRORS: Record<number, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
  42: '#N/A',
};
/** Values as they are stored, with their formats. Only `cellStyles` brings hidden rows and columns. */
const OPTIONS: ParsingOptions = {
  dense: true,
  cellNF: true,
  cellStyles: true,
  cellText: false,
  cellHTML: false,
  cellFormula: false,
  WTF: true,
};

/** Nothing, if the file is something else, such as a Word document. */
export async function openXls(file: Buffer): Promise<Workbook | undefined> {
  if (file.toString('hex', 0, 4) !== CONTAINER) return undefined;
  refuseLargeWorkbook(file.length);
  const container = CFB.read(file, { type: 'buffer' });
  return CFB.find(container, '/Workbook') || CFB.find(container, '/Book') ? open(file) : undefined;
}

/** The library is given only the parts whose sizes and checksums have been checked. */
export async function openXlsb(parts: Parts): Promise<Workbook> {
  return open(await buffer((await parts.checked()).zip()));
}

function open(file: Buffer): Workbook {
  try {
    const { SheetNames, Sheets, Workbook: about } = read(file, OPTIONS);
    return {
      sheets: SheetNames.map((name, index) => ({ name, isHidden: Boolean(about?.Sheets?.[index]?.Hidden) })),
      isFrom1904: Boolean(about?.WBProps?.date1904),
      read: async (index) => sheetOf(Sheets[SheetNames[index]]),
    };
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? lockedWorkbook() : error;
  }
}

function sheetOf(source: WorkSheet): Sheet {
  const sheet = new Sheet();
  const {
    '!data': rows = [],
    '!merges': merges = [],
    '!rows': rowStyles = [],
    '!cols': columnStyles = [],
  } = source;
  (rows as CellObject[][]).forEach((cells, row) => {
    cells?.forEach((cell, column) => {
      if (cell?.v === undefined || cell.v instanceof Date || cell.t === 'z') return;
      const value = cell.t === 'e' ? (ERRORS[Number(cell.v)] ?? '#N/A') : cell.v;
      // An empty text is nearly always a formula that gives nothing.
      if (value !== '') sheet.set(row, column, value, String(cell.z ?? 'General'));
    });
  });
  for (const { s: start } of merges) sheet.mergedRows.push(start.r);
  for (const [row, style] of rowStyles.entries()) if (style?.hidden) sheet.hiddenRows.push(row);
  for (const [column, style] of columnStyles.entries()) if (style?.hidden) sheet.hiddenColumns.push(column);
  return sheet;
}
