import { type Column, type TextBytes, textsOf } from '@emend/table';

/** A column's values as true UTF-8, for a writer. `find` points `view`, `start` and `end` at one of them. */
export class CellBytes {
  readonly codes: Uint32Array;
  view: DataView;
  start = 0;
  end = 0;
  private readonly first: TextBytes;
  private readonly added: TextBytes;

  constructor(column: Column) {
    const [first, added = first] = textsOf(column)
      .parts()
      .map((part) => part.wellFormed());
    this.codes = column.codes;
    this.view = first.view;
    this.first = first;
    this.added = added;
  }

  find(code: number): this {
    const isFirst = code < this.first.length;
    const { view, starts } = isFirst ? this.first : this.added;
    const place = isFirst ? code : code - this.first.length;
    this.view = view;
    this.start = starts[place];
    this.end = starts[place + 1];
    return this;
  }
}
