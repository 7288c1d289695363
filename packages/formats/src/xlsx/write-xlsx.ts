import { rowAt, type Table } from '@emend/table';
import { figure } from '@emend/text/words';
import { FileError } from '../file-error';
import type { SetAsideRow } from '../row-collector';

/** Excel's own limits. */
const SHEET = { rows: 1_048_576, columns: 16_384, cellLength: 32_767 };
const INSTEAD = 'Choose another format.';
/** What a reader would take for the start of an escape such as `_x000D_`, and two characters that XML forbids. */
const NEEDS_ESCAPE = /_(?=x[\da-f]{4})|[\uFFFE\uFFFF]/gi;

export function refuseUnfitForSheet(
  { header, columns, rowCount }: Table,
  setAside: readonly SetAsideRow[],
): void {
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
  columns.forEach(({ values, codes }, column) => {
    if (isLong(header[column])) throw tooLong(`name of column ${column + 1}`);
    const row = values.some(isLong) ? codes.findIndex((code) => isLong(values[code])) : -1;
    if (row >= 0) throw tooLong(`cell in column ${column + 1} of row ${figure(row + 1)}`);
  });
  for (const { line, fields } of setAside) {
    if (fields.some(isLong)) throw tooLong(`cell in column ${fields.findIndex(isLong) + 1} of line ${line}`);
    if (fields.length > SHEET.columns)
      throw new FileError(`Line ${line} has more fields than a sheet has columns. ${INSTEAD}`);
  }
}

/** One sheet, in which every cell is text: nothing is run as a formula, and no leading zero is lost. */
export async function* writeXlsx(table: Table, setAside: readonly SetAsideRow[]): AsyncGenerator<Uint8Array> {
  const { writeXlsxStream } = await import('hucre/xlsx');
  function* rows() {
    yield table.header.map(escaped);
    let next = 0;
    for (let row = 0; row <= table.rowCount; row++) {
      while (setAside[next]?.beforeRow <= row) yield cellsOf(setAside[next++].fields);
      if (row < table.rowCount) yield cellsOf(rowAt(table, row));
    }
  }
  const stream = writeXlsxStream(rows(), { name: 'Table', freezePane: { rows: 1 } });
  yield* stream as ReadableStream<Uint8Array> & AsyncIterable<Uint8Array>;
}

/** A blank is no cell at all, but a row of blanks needs empty texts to be told from no row. */
const cellsOf = (fields: readonly string[]): (string | null)[] =>
  fields.some(Boolean) ? fields.map((field) => (field === '' ? null : escaped(field))) : fields.map(() => '');

/** Hucre escapes control characters, but not these. */
const escaped = (text: string): string =>
  text.replace(
    NEEDS_ESCAPE,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
