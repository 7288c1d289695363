import { rowAt, type Table } from '@emend/table';
import { figure } from '@emend/text/words';
import { formatOfName } from './choices';
import { type CsvStyle, unquotable } from './csv-style';
import { disarmChanges } from './disarm-changes';
import { CELLS_NAMED, FileError, type Misfits } from './file-error';
import type { TablePart } from './stream-text';
import { asBytes } from './text-bytes';
import { encodingLabel } from './wording';
import { csvBytes, writeCsv } from './write-csv';
import type { WriteTableOptions } from './write-options';

/** Says why a cell cannot be written, if it cannot. */
type CellCheck = (cell: string) => string | undefined;

/** CSV or TSV as bytes. Rejects if the quoting or the encoding cannot hold a cell. */
export async function writeText(
  given: Table,
  options: WriteTableOptions,
): Promise<AsyncIterable<Uint8Array>> {
  const table = options.disarmChanges && options.original ? disarmChanges(given, options.original) : given;
  const { encoding = 'utf-8', ...style } = styleOf(options);
  const other = encoding === 'utf-8' ? undefined : (await import('./encoder')).encoderFor(encoding);
  const lacked: CellCheck = (cell) => {
    const character = other?.firstLacked(cell);
    return character && `has “${character}”, which ${encodingLabel(encoding)} lacks. Choose UTF-8.`;
  };
  const unquoted = unquotable(style);
  if (unquoted) refuseCells(table, style, unquoted, 'quoting');
  if (other) refuseCells(table, style, lacked, 'encoding', encodingLabel(encoding));
  return other ? asBytes(writeCsv(table, style), other.encode) : csvBytes(table, style);
}

/** The same bytes for a table that comes in parts, of which there must be one. It throws on reaching such a cell. */
export async function* writeTextParts(
  parts: AsyncIterable<TablePart>,
  options: Pick<WriteTableOptions, 'format' | 'quoting'> & { hasHeader: boolean },
): AsyncGenerator<Uint8Array> {
  let [hasHeader, firstRow] = [options.hasHeader, 0];
  for await (const { table, setAside } of parts) {
    const style = { ...styleOf(options), hasHeader, setAside };
    const unquoted = unquotable(style);
    if (unquoted) refuseCells(table, { ...style, firstRow }, unquoted, 'quoting');
    yield* csvBytes(table, style);
    [hasHeader, firstRow] = [false, firstRow + table.rowCount];
  }
}

function styleOf(options: WriteTableOptions): CsvStyle & { encoding?: string } {
  const { format, setAside, forSpreadsheets, quoting, original, ownDialect, asUtf8 } = options;
  const hasHeader = original?.reading.settings.headerLine !== 0;
  const usual = { setAside, forSpreadsheets, quoting, hasHeader, separator: format === 'tsv' ? '\t' : ',' };
  if (!ownDialect || !original?.reading.savedWith) return usual;
  const { settings, savedWith } = original.reading;
  // To choose TSV for a CSV file, or the reverse, is to ask for another separator.
  const isConverted =
    format === 'tsv' || (settings.separator === '\t' && formatOfName(original.name) === 'tsv');
  return {
    ...usual,
    isOwnDialect: true,
    separator: isConverted ? usual.separator : settings.separator,
    quoting: quoting ?? settings.quoting,
    encoding: asUtf8 ? 'utf-8' : settings.encoding,
    lineEnd: savedWith.lineEnd,
    // Whatever read the old encoding needs to be told of the new one.
    hasMark:
      savedWith.hasMark ||
      asUtf8 ||
      (forSpreadsheets === true && settings.encoding?.startsWith('utf-') === true),
  };
}

function refuseCells(
  table: Table,
  { hasHeader, setAside = [], firstRow = 0 }: CsvStyle & { firstRow?: number },
  check: CellCheck,
  setting: FileError['setting'],
  type?: string,
): void {
  const refuse = (cells: readonly string[], row: () => string) => {
    const column = cells.findIndex(check);
    if (column < 0) return;
    const error = new FileError(
      `The cell in column ${column + 1} of ${row()} ${check(cells[column])}`,
      setting,
    );
    error.misfits = type ? findMisfits(table, check, type) : undefined;
    throw error;
  };
  if (hasHeader) refuse(table.header, () => 'the header');
  for (let row = 0; row < table.rowCount; row++)
    refuse(rowAt(table, row), () => `row ${figure(firstRow + row + 1)}`);
  for (const { fields, line } of setAside) refuse(fields, () => `line ${line}, which was set aside,`);
}

function findMisfits(table: Table, check: CellCheck, type: string): Misfits | undefined {
  const cells = [];
  let count = 0;
  for (let row = 0; row < table.rowCount; row++) {
    for (const [column, value] of rowAt(table, row).entries()) {
      if (check(value) && ++count <= CELLS_NAMED) cells.push({ row, column, value, type });
    }
  }
  return count > 0 ? { count, cells } : undefined;
}
