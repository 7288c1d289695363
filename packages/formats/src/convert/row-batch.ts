import { LIMITS } from '../limits';

/** A batch becomes a row group of Parquet, so it is as large as those are. */
const CELLS = 500_000;
const BYTES = 8 * 2 ** 20;
/** Past `BYTES`: the longest row, at three bytes to a character. Memory that is never written to costs nothing. */
const SPARE_BYTES = 3 * LIMITS.rowLength + 4;
const [LF, CR, QUOTE] = [0x0a, 0x0d, 0x22];

export const viewOf = ({ buffer, byteOffset, length }: Uint8Array) =>
  new DataView(buffer, byteOffset, length);

/**
 * Some rows as the UTF-8 of their cells, end to end. To change a file's format needs no more, and most of the time
 * that a table takes to read goes on making a string of each cell.
 */
export class RowBatch {
  readonly bytes = Buffer.alloc(BYTES + SPARE_BYTES);
  /** Cells are numbered row by row. Each lies between the edge of its own number and the next. */
  readonly edges = new Int32Array(CELLS + 1);
  rowCount = 0;
  private readonly maxRows: number;

  constructor(readonly width: number) {
    this.maxRows = Math.floor(CELLS / width);
  }

  get isFull(): boolean {
    return this.rowCount === this.maxRows || this.edges[this.rowCount * this.width] > BYTES;
  }

  textAt(cell: number): string {
    return this.bytes.toString('utf8', this.edges[cell], this.edges[cell + 1]);
  }

  /** These cells end to end, each after its length in four bytes if asked. */
  joined(cells: Int32Array, hasLengths: boolean): Buffer {
    const { edges } = this;
    const gap = hasLengths ? 4 : 0;
    let size = gap * cells.length;
    for (let place = 0; place < cells.length; place++) size += edges[cells[place] + 1] - edges[cells[place]];
    const joined = Buffer.allocUnsafe(size + 4);
    const [source, view] = [viewOf(this.bytes), viewOf(joined)];
    for (let place = 0, to = 0; place < cells.length; place++) {
      const from = edges[cells[place]];
      const length = edges[cells[place] + 1] - from;
      view.setInt32(to, length, true);
      to += gap;
      // What is copied past the cell's end is written over by the next.
      for (let at = 0; at < length; at += 4) view.setInt32(to + at, source.getInt32(from + at, true), true);
      to += length;
    }
    return joined.subarray(0, size);
  }

  /** A short row is filled with blanks. */
  add(fields: readonly string[]): void {
    const { bytes, edges, width } = this;
    const first = this.rowCount++ * width;
    for (let column = 0; column < width; column++) {
      const start = edges[first + column];
      edges[first + column + 1] = start + bytes.write(fields[column] ?? '', start);
    }
  }

  /**
   * Adds up to `most` lines from `from` on, and gives the place of the first that it leaves. It takes only a line that
   * the parser would make a row of with nothing to note: whole, of the right width, not blank, within the limits, and
   * with no doubt about a quote or a CR. `text` is valid UTF-8 that ends in LF.
   */
  addPlainLines(text: Uint8Array, from: number, separator: number, most: number): number {
    const { bytes, edges, width } = this;
    const lastRow = Math.min(this.maxRows, this.rowCount + most);
    let [row, taken] = [this.rowCount, from];
    lines: while (row < lastRow && taken < text.length && edges[row * width] <= BYTES) {
      const first = row * width;
      let end = edges[first];
      let at = taken;
      let byte = 0;
      for (let column = 1; column <= width; column++) {
        byte = text[at++];
        if (byte === QUOTE) {
          for (byte = text[at++]; ; byte = text[at++]) {
            if (byte === LF || byte === CR) break lines;
            if (byte === QUOTE) {
              byte = text[at++];
              if (byte !== QUOTE) break;
            }
            bytes[end++] = byte;
          }
        } else {
          for (; byte !== separator && (byte > CR || (byte !== LF && byte !== CR)); byte = text[at++]) {
            bytes[end++] = byte;
          }
        }
        edges[first + column] = end;
        if ((byte === separator) !== column < width) break lines;
      }
      if (byte === CR) byte = text[at++];
      if (byte !== LF || end === edges[first] || at - taken > LIMITS.cellLength) break;
      taken = at;
      row++;
    }
    this.rowCount = row;
    return taken;
  }
}

/** The rows of a file, for `readRows` to fill. */
export class RowBatches {
  readonly batches: RowBatch[] = [];
  rowCount = 0;

  constructor(private readonly width: number) {}

  add(fields: readonly string[]): void {
    this.withRoom().add(fields);
    this.rowCount++;
  }

  addPlainLines(text: Uint8Array, from: number, separator: number, most: number): number {
    const batch = this.withRoom();
    const before = batch.rowCount;
    const next = batch.addPlainLines(text, from, separator, most);
    this.rowCount += batch.rowCount - before;
    return next;
  }

  private withRoom(): RowBatch {
    if (this.batches.at(-1)?.isFull !== false) this.batches.push(new RowBatch(this.width));
    return this.batches[this.batches.length - 1];
  }
}
