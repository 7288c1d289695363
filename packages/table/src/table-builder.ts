import { Dictionary } from './dictionary';
import { type Column, columnOf, type Table } from './table';

const BATCH = 256;

interface Lifetime {
  /** It will not outlive the text that its values were cut from, so they are not copied. That is much quicker. */
  readonly isBrief?: boolean;
}

export class ColumnBuilder {
  private readonly dictionary: Dictionary;
  private codes = new Uint32Array(BATCH);
  private length = 0;
  private waiting: string[] = [];

  constructor({ isBrief }: Lifetime = {}) {
    this.dictionary = new Dictionary(isBrief);
  }

  add(value: string): void {
    if (this.waiting.push(value) === BATCH) this.encodeWaiting();
  }

  private encodeWaiting(): void {
    if (this.length + this.waiting.length > this.codes.length) {
      const grown = new Uint32Array(this.codes.length * 2);
      grown.set(this.codes);
      this.codes = grown;
    }
    this.dictionary.encode(this.waiting, this.codes.subarray(this.length));
    this.length += this.waiting.length;
    this.waiting = [];
  }

  build(): Column {
    this.encodeWaiting();
    return columnOf(this.dictionary.values.copy(), this.codes.slice(0, this.length));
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
