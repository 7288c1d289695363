import type { Column, Table } from './table';

/** V8 keeps a substring of 13 or more characters as a view, which would hold on to the whole file's text. */
const detached = (value: string): string => (value.length < 13 ? value : JSON.parse(JSON.stringify(value)));

class ColumnBuilder {
  private readonly codeOf = new Map<string, number>();
  private codes = new Uint32Array(256);
  private length = 0;

  add(value: string): void {
    let code = this.codeOf.get(value);
    if (code === undefined) {
      code = this.codeOf.size;
      this.codeOf.set(detached(value), code);
    }
    if (this.length === this.codes.length) {
      const grown = new Uint32Array(this.length * 2);
      grown.set(this.codes);
      this.codes = grown;
    }
    this.codes[this.length++] = code;
  }

  build(): Column {
    return { values: [...this.codeOf.keys()], codes: this.codes.slice(0, this.length) };
  }
}

/** Codes rows as they arrive, so that a file never has to be held as an array of rows. */
export class TableBuilder {
  private readonly columns: ColumnBuilder[];
  rowCount = 0;

  constructor(private readonly header: readonly string[]) {
    this.columns = header.map(() => new ColumnBuilder());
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
