import { wholeFile } from '../byte-source';
import { FileError } from '../file-error';
import { otherFormat } from '../other-formats';
import type { Reading, ReadOptions } from '../reading';
import { openOds } from './ods-workbook';
import { damaged, Parts } from './parts';
import type { Sheet, Workbook } from './sheet';
import { ROWS_JUDGED, tableIn } from './sheet-table';
import { XlsxWorkbook } from './xlsx-workbook';

const MAX_COVER_LINES = 20;
/** Five words, or a label or a sentence. */
const PROSE = /^\s*(\S+\s+){4}\S|: |\s\p{Ll}{4,}\.$/u;

/** The sheet that is asked for, or else the first that is more than a cover. Hidden sheets come last. */
export async function readXlsx(
  bytes: AsyncIterable<Uint8Array>,
  { settings: given = {}, maxRows = Infinity, isFirstEdition = false, size }: ReadOptions,
): Promise<Reading> {
  const file = await wholeFile(bytes, size);
  let sheets: string[] = [];
  try {
    const workbook = await openWorkbook(file, isFirstEdition);
    sheets = workbook.sheets.map(({ name }) => name);
    const { name, sheet } = await chooseSheet(
      workbook,
      given.sheet,
      (given.headerLine ?? 0) + ROWS_JUDGED + maxRows,
    );
    const spelling = { isFrom1904: workbook.isFrom1904, isFirstEdition };
    const { table, headerLine, notes, sourceColumns } = await tableIn(
      sheet,
      spelling,
      given.headerLine,
      maxRows,
    );
    if (given.sheet === undefined && sheets.length > 1) {
      notes.unshift(
        `The workbook has ${sheets.length} sheets, and “${name}” was read. Choose the sheet to read another.`,
      );
    }
    return {
      table,
      settings: { format: 'xlsx', sheet: name, headerLine },
      notes,
      setAside: [],
      sheets,
      sourceColumns,
    };
  } catch (error) {
    const refusal = error instanceof FileError ? error : damaged();
    refusal.found.sheets = sheets;
    throw refusal;
  }
}

export const isArchive = (file: Buffer): boolean => file.toString('latin1', 0, 2) === 'PK';

async function openWorkbook(file: Buffer, isFirstEdition: boolean): Promise<Workbook> {
  const binary = () => import('./binary-workbook');
  if (!isArchive(file)) {
    const workbook = await (await binary()).openXls(file);
    if (workbook) return workbook;
    throw (await otherFormat(file)) ?? new FileError('This is not a workbook.', 'format');
  }
  const parts = await Parts.of(file);
  if (parts.has('xl/workbook.bin')) return (await binary()).openXlsb(parts);
  const workbook = (await XlsxWorkbook.open(parts, isFirstEdition)) ?? (await openOds(parts));
  if (workbook) return workbook;
  const refusal = await otherFormat(file);
  // To its signature, a workbook that has lost its main part is still a workbook.
  throw refusal && refusal.setting !== 'format' ? refusal : damaged();
}

async function chooseSheet(workbook: Workbook, wanted: string | undefined, maxRows: number) {
  const candidates = workbook.sheets
    .map((sheet, index) => ({ ...sheet, index }))
    .filter(({ name }) => wanted === undefined || name === wanted)
    .sort((a, b) => Number(a.isHidden) - Number(b.isHidden));
  if (candidates.length === 0)
    throw new FileError('The workbook has no sheet of that name. Choose another sheet.', 'sheet');
  let cover: { name: string; sheet: Sheet } | undefined;
  for (const { name, index, isHidden } of candidates) {
    if (cover && isHidden) break;
    const sheet = await workbook.read(index, maxRows);
    if (sheet.filledRows === 0) continue;
    if (!isCover(sheet)) return { name, sheet };
    cover ??= { name, sheet };
  }
  if (cover) return cover;
  throw wanted === undefined
    ? new FileError('The workbook is empty.')
    : new FileError('The sheet is empty. Choose another sheet.', 'sheet');
}

/** A title, or a few lines that are prose or stand apart, as a report puts before its tables. A short list is none. */
function isCover({ rows, filledRows }: Sheet): boolean {
  if (filledRows > MAX_COVER_LINES) return false;
  const lines = rows.flat();
  if (lines.length > filledRows) return false;
  const gaps = rows.length - rows.findIndex(Boolean) - filledRows;
  const sentences = lines.filter((line) => PROSE.test(String(line))).length;
  return filledRows <= 2 || (gaps + sentences) * 3 >= filledRows;
}
