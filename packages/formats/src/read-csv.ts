import { inPieces } from './byte-source';
import { detectEncoding } from './encoding';
import { FileError } from './file-error';
import { findLayout } from './layout';
import { refuseOtherFormats } from './other-formats';
import { readRecords, refuseBadRecord } from './read-records';
import type { Reading, ReadOptions } from './reading';
import { type CsvRecord, isEmpty } from './record-splitter';
import { RowCollector } from './row-collector';
import type { CsvSettings } from './settings';
import { lineSpan, noteOnGuess } from './wording';

/**
 * Reads a CSV or TSV file as it streams in, and changes no cell. Settings that are not given are worked out
 * from its start. Throws `FileError` rather than misread.
 */
export async function readCsv(
  bytes: AsyncIterable<Uint8Array>,
  { name, settings: given = {}, maxRows = Infinity }: ReadOptions = {},
): Promise<Reading> {
  const pieces = inPieces(bytes);
  try {
    const { value: sample } = await pieces.next();
    if (!sample) throw new FileError('The file is empty.');
    await refuseOtherFormats(sample, given.format === 'csv');
    const encoding = given.encoding ?? (await detectEncoding(sample));
    const layout = findLayout(new TextDecoder(encoding).decode(sample, { stream: true }), given, name);
    const { separator, quoting, headerLine } = layout;

    let rows: RowCollector | undefined;
    for await (const records of readRecords(sample, pieces, encoding, layout)) {
      for (const record of records) {
        if (rows?.isFull) break;
        if (!rows) refuseBadHeader(record, given);
        refuseBadRecord(record);
        if (rows) rows.add(record);
        else rows = new RowCollector(record, layout, maxRows);
      }
      if (rows?.isFull) break;
    }
    if (!rows) throw noHeader(given);

    const settings = { format: 'csv' as const, separator, ...(quoting && { quoting }), encoding, headerLine };
    const { table, notes, setAside } = rows.finish();
    return {
      table,
      settings,
      notes: [...notesOnSettings(settings, given, table.header), ...notes],
      setAside,
    };
  } finally {
    await pieces.return();
  }
}

function refuseBadHeader(header: CsvRecord, given: Partial<CsvSettings>): void {
  if (isEmpty(header)) throw noHeader(given);
  if (header.badQuote) {
    throw new FileError(
      `A quote opens on line ${header.badQuote.line} and is not closed at the end of a cell. If that line is a title, choose the header line. If not, check the separator and the quote.`,
      'headerLine',
    );
  }
  // UTF-16 without a byte order mark passes for UTF-8, with a NUL beside each letter.
  if (header.text.split('\0').length > Math.max(2, header.text.length / 3)) {
    throw new FileError(
      `Line ${header.line} does not look like text. If the file was saved as UTF-16, choose that encoding.`,
      'encoding',
    );
  }
}

const noHeader = ({ headerLine }: Partial<CsvSettings>) =>
  headerLine === undefined
    ? new FileError('The file is empty, but for spaces and separators.')
    : new FileError(
        `There is nothing on line ${headerLine}. Choose the header line that has the column names.`,
        'headerLine',
      );

function notesOnSettings(
  { separator, encoding, headerLine }: CsvSettings,
  given: Partial<CsvSettings>,
  header: readonly string[],
): string[] {
  const notes = given.encoding === undefined ? noteOnGuess(encoding) : [];
  if (headerLine > 1) {
    const lines = `${headerLine === 2 ? 'line' : 'lines'} ${lineSpan(1, headerLine - 1)}`;
    notes.push(`Passed over ${lines}, above the header on line ${headerLine}.`);
  }
  if (
    given.separator === undefined &&
    separator === ',' &&
    header.length > 1 &&
    header.slice(1).every((name) => /^ \S/.test(name))
  ) {
    notes.push(
      'Each comma in the header has a space after it, which was kept. If it is part of the separator, choose comma and space.',
    );
  }
  // Group headings over the real names leave gaps. A row index leaves only the first name blank.
  const unnamed = header.slice(1).filter((name) => name === '').length;
  if (given.headerLine === undefined && unnamed >= header.length / 2) {
    notes.push(
      `Line ${headerLine} was read as the header, but leaves ${unnamed} of ${header.length} columns unnamed. If the names are below it, choose that header line.`,
    );
  }
  return notes;
}
