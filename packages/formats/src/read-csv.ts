import { inPieces } from './byte-source';
import { detectEncoding, startsWithMark } from './encoding';
import { FileError } from './file-error';
import { findLayout, type Layout } from './layout';
import { notesOnLayout } from './layout-notes';
import { refuseOtherFormats } from './other-formats';
import { readRecords, refuseBadRecord } from './read-records';
import type { Reading, ReadOptions } from './reading';
import { type CsvRecord, isEmpty } from './record-splitter';
import { RowCollector, type RowStore } from './row-collector';
import type { CsvSettings } from './settings';
import { TableStore } from './table-store';

/**
 * Reads a CSV or TSV file as it streams in, and changes no cell. Settings that are not given are worked out
 * from its start. Throws `FileError` rather than misread.
 */
export async function readCsv(bytes: AsyncIterable<Uint8Array>, options: ReadOptions = {}): Promise<Reading> {
  const { store, header, ...reading } = await readRows(
    bytes,
    options,
    (names) => new TableStore(names, options),
  );
  return { table: store.take(header), ...reading };
}

/** The same, into any store. The header that it returns leaves out last columns that proved to be only padding. */
export async function readRows<Store extends RowStore>(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
  storeFor: (header: readonly string[]) => Store,
) {
  const turns = readRowsInTurns(bytes, options, storeFor);
  let turn = await turns.next();
  while (!turn.done) turn = await turns.next();
  return turn.value;
}

/** Pauses after each piece of the file, so that the store can be emptied. */
export async function* readRowsInTurns<Store extends RowStore>(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
  storeFor: (header: readonly string[]) => Store,
) {
  const { settings: given = {}, maxRows = Infinity } = options;
  const pieces = inPieces(bytes);
  try {
    const { value: sample } = await pieces.next();
    if (!sample) throw new FileError('The file is empty.');
    await refuseOtherFormats(sample, given.format === 'csv');
    const encoding = given.encoding ?? (await detectEncoding(sample));
    const layout = findLayout(new TextDecoder(encoding).decode(sample, { stream: true }), options);
    const { separator, quoting, headerLine } = layout;
    const settings = { format: 'csv' as const, separator, ...(quoting && { quoting }), encoding, headerLine };

    let rows: RowCollector<Store> | undefined;
    for await (const records of readRecords(sample, pieces, encoding, layout, () => rows?.shortcut)) {
      for (const record of records) {
        if (rows?.isFull) break;
        if (!rows) refuseBadStart(record, layout, given);
        refuseBadRecord(record);
        if (rows) rows.add(record);
        else rows = new RowCollector(record, layout, maxRows, storeFor);
      }
      if (rows?.isFull) break;
      if (rows) yield rows;
    }
    if (!rows) throw noHeader(given);

    const { header, notes, setAside } = rows.finish();
    return {
      store: rows.store,
      header,
      settings,
      notes: [...notesOnLayout(layout, encoding, given, header), ...notes],
      setAside,
      savedWith: { lineEnd: layout.lineEnd, hasMark: startsWithMark(sample, encoding) },
    };
  } finally {
    await pieces.return();
  }
}

function refuseBadStart(header: CsvRecord, layout: Layout, given: Partial<CsvSettings>): void {
  if (layout.headerLine === 0 ? layout.width === 0 : isEmpty(header)) throw noHeader(given);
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
  !headerLine
    ? new FileError('The file is empty, but for spaces and separators.')
    : new FileError(
        `There is nothing on line ${headerLine}. Choose the header line that has the column names.`,
        'headerLine',
      );
