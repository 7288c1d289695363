import { isUtf8 } from 'node:buffer';
import { figure } from '@emend/text/words';
import { StrictDecoder } from './encoding';
import { FileError } from './file-error';
import type { Layout } from './layout';
import { LIMITS } from './limits';
import { type CsvRecord, RecordSplitter } from './record-splitter';
import { encodingLabel } from './wording';

const LF = 0x0a;

/** Takes what lines it can without the parser, from the start of a record in valid UTF-8 that ends in LF. */
export type Shortcut = (text: Uint8Array, from: number) => { next: number; lines: number };

/** The records from the header line on, in batches, but for those that a shortcut takes. */
export async function* readRecords(
  sample: Uint8Array,
  rest: AsyncIterable<Uint8Array>,
  encoding: string,
  layout: Layout,
  shortcutNow: () => Shortcut | undefined,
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

  /** The parser gets each line that the shortcut leaves, and more and more at once while it leaves them all. */
  function* shared(text: Uint8Array, shortcut: Shortcut) {
    for (let [at, least] = [0, 0]; at < text.length; ) {
      if (splitter.unfinished === '') {
        const { next, lines } = shortcut(text, at);
        splitter.line += lines;
        if (lines > 0) [at, least] = [next, 0];
      }
      const end = text.indexOf(LF, at + least) + 1 || text.length;
      const part = Buffer.from(text.buffer, text.byteOffset + at, end - at);
      if (end > at) yield* batch({ text: part.toString(), valid: true });
      [at, least] = [end, 2 * least + 16];
    }
  }

  function* batches(piece: Uint8Array) {
    const shortcut = shortcutNow();
    if (!shortcut) return yield* batch(decoder.decode(piece));
    const decoded = encoding === 'utf-8' ? undefined : decoder.decode(piece);
    const bytes = decoded ? new TextEncoder().encode(decoded.text) : piece;
    const [start, end] = [bytes.indexOf(LF) + 1, bytes.lastIndexOf(LF) + 1];
    const lines = bytes.subarray(start, end);
    if (start === end || !(decoded?.valid ?? isUtf8(lines)))
      return yield* batch(decoded ?? decoder.decode(piece));
    // The lines at either end are shared with other pieces, and may be cut in a character.
    const decode = (part: Uint8Array) =>
      decoded ? { text: Buffer.from(part).toString(), valid: true } : decoder.decode(part);
    yield* batch(decode(bytes.subarray(0, start)));
    yield* shared(lines, shortcut);
    yield* batch(decode(bytes.subarray(end)));
  }

  yield* batches(sample);
  for await (const piece of rest) yield* batches(piece);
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
