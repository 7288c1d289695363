/** A list stored field by field, as indexes into a pool of distinct values. Its rows ascend. */
export interface PackedList {
  rows: number[];
  fields: Record<string, { pool: unknown[]; indexes: number[] }>;
}

/** A column's flags or proposals. A run can have a million, so each becomes an object only when it is asked for. */
export class FindingList<Item extends { row: number }> implements Iterable<Item> {
  readonly rows: Uint32Array;
  private readonly fields: Record<string, { pool: unknown[]; indexes: Uint32Array }> = {};

  constructor({ rows, fields }: PackedList = { rows: [], fields: {} }) {
    this.rows = Uint32Array.from(rows);
    for (const [name, { pool, indexes }] of Object.entries(fields)) {
      this.fields[name] = { pool, indexes: Uint32Array.from(indexes) };
    }
  }

  /** -1 if the row has none. */
  placeOf(row: number): number {
    let [low, high] = [0, this.rows.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.rows[middle] < row) low = middle + 1;
      else high = middle;
    }
    return this.rows[low] === row ? low : -1;
  }

  field<Name extends Exclude<keyof Item & string, 'row'>>(name: Name, place: number): Item[Name] {
    const { pool, indexes } = this.fields[name];
    return pool[indexes[place]] as Item[Name];
  }

  at(place: number): Item {
    const item: Record<string, unknown> = { row: this.rows[place] };
    for (const name in this.fields) {
      const { pool, indexes } = this.fields[name];
      item[name] = pool[indexes[place]] ?? undefined;
    }
    return item as Item;
  }

  get(row: number): Item | undefined {
    const place = this.placeOf(row);
    return place < 0 ? undefined : this.at(place);
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let place = 0; place < this.rows.length; place++) yield this.at(place);
  }
}
