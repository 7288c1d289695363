import { figure } from '@emend/text/words';
import { StrictDecoder } from './encoding';
import { FileError } from './file-error';
import type { Layout } from './layout';
import { LIMITS } from './limits';
import { type CsvRecord, RecordSplitter } from './record-splitter';
import { encodingLabel } from './wording';

/** The records from the header line on, a batch for each piece of the file. */
export async function* readRecords(
  sample: Uint8Array,
  rest: AsyncIterable<Uint8Array>,
  encoding: string,
  layout: Layout,
): AsyncGenerator<CsvRecord[]> {
  const decoder = new StrictDecoder(encoding);
  const splitter = new RecordSplitter(layout, layout.firstLine);

  // The records before a fault are given first, so that a preview of them need not fail.
  function* batch({ text, valid }: { text: string; valid: boolean }, isLast = false) {
    yield splitter.split(text, isLast && valid);
    if (!valid) {
      throw new FileError(
        `Line ${splitter.lastLine} has bytes that are not ${encodingLabel(encoding)} text. Choose the encoding that the file was saved in.`,
        'encoding',
      );
    }
    if (splitter.unfinished.length > LIMITS.rowLength) throw rowTooLong(splitter.line);
  }

  yield* batch(decoder.decode(sample));
  for await (const piece of rest) yield* batch(decoder.decode(piece));
  yield* batch(decoder.end(), true);
}

export function refuseBadRecord({ fields, text, line, badQuote }: CsvRecord): void {
  if (badQuote?.neverClosed) {
    throw new FileError(`A quote opens on line ${badQuote.line} and is never closed. Close it or remove it.`);
  }
  if (badQuote) {
    throw new FileError(
      `A quote opens on line ${badQuote.line} and is not closed at the end of a cell. Check the separator and the quoting. If they are right, close the quote, and write any quote inside the cell twice ("").`,
      'quoting',
    );
  }
  if (text.length <= LIMITS.cellLength) return;
  if (text.length > LIMITS.rowLength) throw rowTooLong(line);
  const column = fields.findIndex((field) => field.length > LIMITS.cellLength);
  if (column >= 0) {
    throw new FileError(
      `The cell in column ${column + 1} of line ${line} is over the limit of ${figure(LIMITS.cellLength)} characters. Shorten it, or look for a stray quote there.`,
    );
  }
}

const rowTooLong = (line: number) =>
  new FileError(
    `The row on line ${line} is over the limit of ${figure(LIMITS.rowLength)} characters. Look for a quote there that is never closed.`,
  );
