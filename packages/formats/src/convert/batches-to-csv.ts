import { setImmediate } from 'node:timers/promises';
import { type CsvStyle, joiner } from '../write-csv';
import type { RowBatch } from './row-batch';

const [LF, CR, SPACE, QUOTE] = [0x0a, 0x0d, 0x20, 0x22];
const MARK = Buffer.from('\uFEFF');
const CHUNK_BYTES = 2 ** 20;
/** What a byte of a cell calls for. */
const [QUOTES, QUOTES_IF_MARK] = [1, 2];

/** The bytes that `writeCsv` gives for the same table, in double quotes and with a separator of one byte. */
export async function* batchesToCsv(
  header: readonly string[],
  batches: readonly RowBatch[],
  { separator = ',', setAside = [], hasHeader }: Pick<CsvStyle, 'separator' | 'setAside' | 'hasHeader'>,
): AsyncGenerator<Uint8Array> {
  const joined = joiner({ separator });
  const line = (fields: readonly string[], mayMislead?: boolean) => `${joined(fields, mayMislead)}\n`;
  const lines = new Lines(header.length, separator.charCodeAt(0));
  if (hasHeader) lines.addText(line(header, true));
  let [rowsBefore, next] = [0, 0];
  for (const batch of batches) {
    for (let row = 0; row < batch.rowCount; row++, rowsBefore++) {
      while (next < setAside.length && setAside[next].beforeRow <= rowsBefore)
        lines.addText(line(setAside[next++].fields, true));
      const first = row * batch.width;
      // A lone cell, or a row of blanks, may need quotes that it would not need among others.
      if (header.length > 1 && batch.edges[first + header.length] > batch.edges[first])
        lines.addRow(batch, first);
      else lines.addText(line(header.map((_, column) => batch.textAt(first + column))));
      if (lines.length < CHUNK_BYTES) continue;
      yield lines.take();
      await setImmediate();
    }
  }
  for (const { fields } of setAside.slice(next)) lines.addText(line(fields, true));
  yield lines.take();
}

class Lines {
  private bytes = Buffer.alloc(0);
  length = 0;
  private readonly needs = new Uint8Array(256);

  constructor(
    private readonly width: number,
    private readonly separator: number,
  ) {
    for (const byte of [separator, LF, CR, QUOTE]) this.needs[byte] = QUOTES;
    this.needs[MARK[0]] = QUOTES_IF_MARK;
  }

  addText(text: string): void {
    this.length += this.withRoomFor(Buffer.byteLength(text)).write(text, this.length);
  }

  addRow({ bytes, edges }: RowBatch, first: number): void {
    const { width, separator, needs } = this;
    const out = this.withRoomFor(2 * (edges[first + width] - edges[first]) + 3 * width);
    let { length } = this;
    for (let cell = first; cell < first + width; cell++) {
      const start = edges[cell];
      const end = edges[cell + 1];
      let need = 0;
      for (let at = start; at < end; at++) {
        const byte = bytes[at];
        need |= needs[byte];
        out[length++] = byte;
      }
      const isPadded = end > start && (bytes[start] === SPACE || bytes[end - 1] === SPACE);
      if (isPadded || need & QUOTES || (need && bytes.subarray(start, end).includes(MARK))) {
        length -= end - start;
        out[length++] = QUOTE;
        for (let at = start; at < end; at++) {
          if (bytes[at] === QUOTE) out[length++] = QUOTE;
          out[length++] = bytes[at];
        }
        out[length++] = QUOTE;
      }
      out[length++] = separator;
    }
    out[length - 1] = LF;
    this.length = length;
  }

  /** Empties it. */
  take(): Uint8Array {
    const taken = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.alloc(0);
    this.length = 0;
    return taken;
  }

  private withRoomFor(count: number): Buffer {
    if (this.length + count > this.bytes.length) {
      const grown = Buffer.allocUnsafe(2 * Math.max(CHUNK_BYTES, this.length + count));
      this.bytes.copy(grown, 0, 0, this.length);
      this.bytes = grown;
    }
    return this.bytes;
  }
}
