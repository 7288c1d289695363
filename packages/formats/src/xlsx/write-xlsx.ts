import { Readable } from 'node:stream';
import { type Column, type Table, textsOf } from '@emend/table';
import { figure } from '@emend/text/words';
import { wholeFile } from '../byte-source';
import { FileError } from '../file-error';
import { type Original, originalRow, unchangedIn } from '../original';
import type { SetAsideRow } from '../row-collector';
import type { WriteTableOptions } from '../write-options';
import { forgetResults } from './forget-results';
import { fitToName } from './macros';
import { newWorkbook } from './new-workbook';
import { originalSheet } from './original-sheet';
import { Parts } from './parts';
import { patchSheet } from './patch-sheet';
import { SHEET } from './places';
import { isArchive } from './read-xlsx';
import { keepsColumns, rewriteSheet } from './rewrite-sheet';
import { Styles, USUAL_STYLES_PATH } from './styles';
import { writePlainXlsx } from './write-plain-xlsx';
import { XlsxWorkbook } from './xlsx-workbook';
import { edited } from './xml-edits';

const INSTEAD = 'Choose another format.';

/** The original workbook with the table's changes in it, or a new workbook if there is none to give back. */
export async function writeXlsx(
  table: Table,
  options: WriteTableOptions,
): Promise<AsyncIterable<Uint8Array>> {
  const { original, setAside = [] } = options;
  refuseUnfitForSheet(table, setAside);
  if (!original && !options.isXlsm) return writePlainXlsx(table, setAside);
  const isFromWorkbook = original?.mayKeepRest && original.reading.settings.format === 'xlsx';
  return (isFromWorkbook && (await givenBack(table, original, options))) || newWorkbook(table, options);
}

async function givenBack(
  table: Table,
  original: Original,
  { markChanges = false, isXlsm = false }: WriteTableOptions,
) {
  const { settings, table: before } = original.reading;
  const file = await wholeFile(await original.open());
  if (!isArchive(file)) return undefined;
  const workbook = await XlsxWorkbook.open(await Parts.of(file), settings.edition === undefined);
  const { name, path } = workbook?.sheets.find(({ name }) => name === settings.sheet) ?? {};
  if (!workbook || !name || !path) return undefined;
  const { parts } = workbook;
  const hasColumns = keepsColumns({ table, original });
  // An Excel table must have the columns that the workbook's formulas know it by.
  if (!hasColumns && (await parts.relationsOf(path)).some(({ kind }) => kind === 'table')) return undefined;
  const everyRow = (holds: (row: number) => boolean) =>
    Array.from({ length: table.rowCount }).every((_, row) => holds(row));
  const isInPlace =
    hasColumns &&
    table.header.length === before.header.length &&
    table.rowCount === before.rowCount &&
    everyRow((row) => originalRow(original, row) === row);
  await fitToName(parts, workbook.path, isXlsm);
  if (isInPlace && table.columns.every((_, column) => everyRow(unchangedIn(table, original, column))))
    return parts.isChanged ? parts.zip() : Readable.from([file]);

  await forgetResults(
    workbook,
    name,
    await writeSheet(workbook, path, isInPlace, { table, original, markChanges }),
  );
  return parts.zip();
}

/** Returns only which cells changed, so that the sheet as it was need not be held any longer. */
async function writeSheet(
  workbook: XlsxWorkbook,
  path: string,
  isInPlace: boolean,
  job: { table: Table; original: Original; markChanges: boolean },
) {
  const { parts, stylesPath } = workbook;
  const styles = await Styles.of(stylesPath ? await parts.read(stylesPath) : undefined);
  const sheet = await originalSheet(workbook, path, { ...job, styles });
  const { edits, losesFormulas } = isInPlace
    ? await patchSheet(sheet)
    : { edits: await rewriteSheet(sheet, parts), losesFormulas: true };
  parts.put(path, edited(sheet.xml, edits));
  // Excel takes a list of formulas that names a cell without one for damage, and makes a missing list anew.
  if (losesFormulas) await parts.remove(workbook.path, ['calcChain']);
  if (styles.hasGrown) {
    const place = stylesPath ?? USUAL_STYLES_PATH;
    parts.put(place, styles.bytes());
    if (!stylesPath) await parts.relate(workbook.path, 'styles', place);
  }
  return sheet.changes;
}

function refuseUnfitForSheet({ header, columns, rowCount }: Table, setAside: readonly SetAsideRow[]): void {
  if (rowCount + setAside.length >= SHEET.rows) {
    throw new FileError(
      `The table has ${figure(rowCount + setAside.length)} rows, and a sheet holds ${figure(SHEET.rows - 1)} under its header. ${INSTEAD}`,
    );
  }
  const isLong = (text: string) => text.length > SHEET.cellLength;
  const tooLong = (place: string) =>
    new FileError(
      `The ${place} has more than the ${figure(SHEET.cellLength)} characters that a workbook’s cell holds. ${INSTEAD}`,
    );
  columns.forEach((cells, column) => {
    if (isLong(header[column])) throw tooLong(`name of column ${column + 1}`);
    const row = firstLongRow(cells);
    if (row >= 0) throw tooLong(`cell in column ${column + 1} of row ${figure(row + 1)}`);
  });
  for (const { line, fields } of setAside) {
    if (fields.some(isLong)) throw tooLong(`cell in column ${fields.findIndex(isLong) + 1} of line ${line}`);
    if (fields.length > SHEET.columns)
      throw new FileError(`Line ${line} has more fields than a sheet has columns. ${INSTEAD}`);
  }
}

/** Or −1. A text has no more characters than bytes, so few need be read. */
function firstLongRow(column: Column): number {
  const long = new Set<number>();
  let first = 0;
  for (const part of textsOf(column).parts()) {
    const { starts, length } = part;
    for (let place = 0; place < length; place++)
      if (starts[place + 1] - starts[place] > SHEET.cellLength && part.at(place).length > SHEET.cellLength)
        long.add(first + place);
    first += length;
  }
  return long.size > 0 ? column.codes.findIndex((code) => long.has(code)) : -1;
}
