import { BATCH, Dictionary } from './dictionary';
import { grown, trimmed } from './shared-memory';
import { type Column, columnOf, type Table } from './table';
import type { Spans } from './text-index';
import { MAX_LOOSE, Texts } from './texts';
import { BYTES_PER_UNIT, viewOf, writeUtf8 } from './utf8';

interface Lifetime {
  /**
   * It will not outlive the text that its values were cut from, so they are not copied, nor go to another thread.
   * That is much quicker.
   */
  readonly isBrief?: boolean;
}

/** Where any builder's strings become bytes. */
let scratch = new Uint8Array();
const scratchStarts = new Uint32Array(BATCH + 1);

export class ColumnBuilder {
  private readonly dictionary: Dictionary;
  private readonly isBrief: boolean;
  private codes = new Uint32Array();
  private length = 0;
  private waiting: string[] = [];
  private isWellFormed = true;
  /** If it is brief, its first values as they were given. */
  private readonly given: string[] = [];

  constructor({ isBrief = false }: Lifetime = {}) {
    this.isBrief = isBrief;
    this.dictionary = new Dictionary(isBrief);
  }

  add(value: string): void {
    if (this.waiting.push(value) === BATCH) this.encodeWaiting();
  }

  /** Adds `count` cells, which are true UTF-8: every `step`th of `texts` from `first` on. */
  addBytes(texts: Spans, first: number, step: number, count: number, cellsToCome = 0): void {
    this.encodeWaiting();
    this.dictionary.textsToCome = cellsToCome;
    for (let done = 0; done < count; done += BATCH)
      this.dictionary.encode(texts, first + done * step, step, this.moreCodes(Math.min(BATCH, count - done)));
  }

  private moreCodes(count: number): Uint32Array {
    this.length += count;
    this.codes = grown(this.codes, this.length, this.isBrief);
    return this.codes.subarray(this.length - count, this.length);
  }

  private encodeWaiting(): void {
    const { waiting, given } = this;
    if (waiting.length === 0) return;
    let units = 0;
    for (const value of waiting) units += value.length;
    if (scratch.length < BYTES_PER_UNIT * units) scratch = new Uint8Array(2 * BYTES_PER_UNIT * units);
    for (let at = 0; at < waiting.length; at++) {
      scratchStarts[at + 1] = writeUtf8(waiting[at], scratch, scratchStarts[at]);
      const isAscii = scratchStarts[at + 1] - scratchStarts[at] === waiting[at].length;
      if (!isAscii) this.isWellFormed &&= waiting[at].isWellFormed();
    }
    const codes = this.moreCodes(waiting.length);
    this.dictionary.encode({ view: viewOf(scratch), starts: scratchStarts }, 0, 1, codes);
    if (this.isBrief && given.length <= MAX_LOOSE)
      for (let at = 0; at < waiting.length; at++) if (codes[at] === given.length) given.push(waiting[at]);
    this.waiting = [];
  }

  /** Nothing may be added afterwards. */
  build(): Column {
    this.encodeWaiting();
    const { dictionary, given } = this;
    const texts =
      given.length === dictionary.length
        ? new Texts(given)
        : Texts.from([dictionary.finish(this.isWellFormed)]);
    return columnOf(texts, trimmed(this.codes, this.length));
  }
}

/** Codes rows as they arrive, so that a file never has to be held as an array of rows. */
export class TableBuilder {
  private readonly columns: ColumnBuilder[];
  rowCount = 0;

  constructor(
    private readonly header: readonly string[],
    lifetime?: Lifetime,
  ) {
    this.columns = header.map(() => new ColumnBuilder(lifetime));
  }

  /** A short row is filled with blanks. A long one is the caller's to set aside. */
  add(row: readonly string[]): void {
    if (row.length > this.columns.length) {
      throw new RangeError(`A row of ${row.length} cells does not fit ${this.columns.length} columns`);
    }
    for (let index = 0; index < this.columns.length; index++) this.columns[index].add(row[index] ?? '');
    this.rowCount++;
  }

  /** Whole rows, whose cells are true UTF-8 and are numbered row by row. A guess at `rowsToCome` makes it quicker. */
  addBytes(cells: Spans, rowCount: number, rowsToCome = 0): void {
    const { columns } = this;
    for (const [index, column] of columns.entries())
      column.addBytes(cells, index, columns.length, rowCount, rowsToCome);
    this.rowCount += rowCount;
  }

  build(): Table {
    const columns = this.columns.map((column) => column.build());
    return { header: this.header, columns, rowCount: this.rowCount };
  }
}

export function tableFromRows(header: readonly string[], rows: Iterable<readonly string[]>): Table {
  const builder = new TableBuilder(header);
  for (const row of rows) builder.add(row);
  return builder.build();
}
