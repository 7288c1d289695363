import { BYTES_PER_UNIT, copyBytes, viewOf, writeUtf8 } from '@emend/table/utf8';
import { LIMITS } from './limits';

/** Past a batch's own bytes: the longest row. Memory that is never written to costs nothing. */
const SPARE_BYTES = BYTES_PER_UNIT * LIMITS.rowLength + 4;
const [LF, CR, QUOTE] = [0x0a, 0x0d, 0x22];
/** The first bytes of every kind of white space. */
export const BLANK_STARTS = [0x09, LF, 0x0b, 0x0c, CR, 0x20, 0xc2, 0xe1, 0xe2, 0xe3, 0xef];
/** Times a byte, a word with that byte in each place. */
const EACH_BYTE = 0x01010101;

/**
 * Some rows as the UTF-8 of their cells, end to end. To code them or to change their format needs no more, and a string
 * for each cell would take most of the time.
 */
export class RowBatch {
  bytes: Buffer;
  view: DataView;
  /** Cells are numbered row by row. Each lies between the start of its own number and the next. */
  readonly starts: Uint32Array;
  rowCount = 0;

  constructor(
    readonly width: number,
    private readonly maxRows: number,
    private readonly maxBytes: number,
  ) {
    this.bytes = Buffer.allocUnsafe(maxBytes + SPARE_BYTES);
    this.view = viewOf(this.bytes);
    this.starts = new Uint32Array(maxRows * width + 1);
  }

  get isFull(): boolean {
    return this.rowCount === this.maxRows || this.starts[this.rowCount * this.width] > this.maxBytes;
  }

  textAt(cell: number): string {
    return this.bytes.toString('utf8', this.starts[cell], this.starts[cell + 1]);
  }

  /** These cells end to end, each after its length in four bytes if asked. */
  joined(cells: Int32Array, hasLengths: boolean): Buffer {
    const { starts } = this;
    const gap = hasLengths ? 4 : 0;
    let size = gap * cells.length;
    for (let place = 0; place < cells.length; place++)
      size += starts[cells[place] + 1] - starts[cells[place]];
    const joined = Buffer.allocUnsafe(size);
    const view = viewOf(joined);
    for (let place = 0, to = 0; place < cells.length; place++) {
      const from = starts[cells[place]];
      const length = starts[cells[place] + 1] - from;
      if (hasLengths) view.setInt32(to, length, true);
      to += gap;
      copyBytes(this.view, from, view, to, length);
      to += length;
    }
    return joined.subarray(0, size);
  }

  /** A short row is filled with blanks. */
  add(fields: readonly string[]): void {
    const { starts, width } = this;
    const first = this.rowCount++ * width;
    // Only separated text has a limit on the length of a row.
    const most = fields.reduce((size, field) => size + BYTES_PER_UNIT * field.length, starts[first]);
    if (most > this.bytes.length) {
      this.bytes = Buffer.concat([this.bytes], most);
      this.view = viewOf(this.bytes);
    }
    const { bytes } = this;
    for (let column = 0; column < width; column++) {
      starts[first + column + 1] = writeUtf8(fields[column] ?? '', bytes, starts[first + column]);
    }
  }

  /**
   * Adds up to `most` lines from `from` on, and gives the place of the first that it leaves. It takes only a line that
   * the parser would make a row of with nothing to note: whole, of the right width, not blank, within the limits, and
   * with no doubt about a quote or a CR. `text` is valid UTF-8 that ends in LF.
   */
  addPlainLines(text: Uint8Array, from: number, separator: number, most: number): number {
    const { bytes, view, starts, width } = this;
    const source = viewOf(text);
    const lastWord = text.length - 4;
    const separators = Math.imul(separator, EACH_BYTE);
    const lastRow = Math.min(this.maxRows, this.rowCount + most);
    let [row, taken] = [this.rowCount, from];
    lines: while (row < lastRow && taken < text.length && starts[row * width] <= this.maxBytes) {
      // In one column, a line of white space counts as empty.
      if (width === 1 && BLANK_STARTS.includes(text[taken])) break;
      const first = row * width;
      let end = starts[first];
      let at = taken;
      let byte = 0;
      for (let column = 1; column <= width; column++) {
        if (text[at] === QUOTE) {
          at++;
          for (byte = text[at++]; ; byte = text[at++]) {
            if (byte === LF || byte === CR) break lines;
            if (byte === QUOTE) {
              byte = text[at++];
              if (byte !== QUOTE) break;
            }
            bytes[end++] = byte;
          }
        } else {
          // Four bytes at a time, up to the first that is the separator, or is CR or lower.
          while (at <= lastWord) {
            const word = source.getInt32(at, true);
            view.setInt32(end, word, true);
            const others = word ^ separators;
            const stops =
              (((word - (CR + 1) * EACH_BYTE) & ~word) | ((others - EACH_BYTE) & ~others)) & 0x80808080;
            if (stops !== 0) {
              const before = (31 - Math.clz32(stops & ~(stops - 1))) >> 3;
              at += before;
              end += before;
              break;
            }
            at += 4;
            end += 4;
          }
          for (
            byte = text[at++];
            byte !== separator && (byte > CR || (byte !== LF && byte !== CR));
            byte = text[at++]
          ) {
            bytes[end++] = byte;
          }
        }
        starts[first + column] = end;
        if ((byte === separator) !== column < width) break lines;
      }
      if (byte === CR) byte = text[at++];
      if (byte !== LF || end === starts[first] || at - taken > LIMITS.cellLength) break;
      taken = at;
      row++;
    }
    this.rowCount = row;
    return taken;
  }
}

/** Small enough to stay in the processor's cache while it is gone through column by column. */
export const cachedBatch = (width: number): RowBatch => new RowBatch(width, 512, 2 ** 18);

/** Takes a file's rows, and hands them on a batch at a time. */
export class BatchStore {
  rowCount = 0;

  /** A batch is filled again after `onBatch`, unless there is a `fresh` one to be had. */
  constructor(
    private batch: RowBatch,
    private readonly onBatch: (batch: RowBatch) => void,
    private readonly fresh?: () => RowBatch,
  ) {}

  add(fields: readonly string[]): void {
    if (this.batch.isFull) this.flush();
    this.batch.add(fields);
    this.rowCount++;
  }

  addPlainLines(text: Uint8Array, from: number, separator: number, most: number): number {
    const lastRow = this.rowCount + most;
    let next = from;
    do {
      if (this.batch.isFull) this.flush();
      const before = this.batch.rowCount;
      next = this.batch.addPlainLines(text, next, separator, lastRow - this.rowCount);
      this.rowCount += this.batch.rowCount - before;
    } while (this.batch.isFull);
    return next;
  }

  /** Hands on the rows that are waiting. */
  flush(): void {
    if (this.batch.rowCount === 0) return;
    this.onBatch(this.batch);
    this.batch = this.fresh?.() ?? this.batch;
    this.batch.rowCount = 0;
  }
}
