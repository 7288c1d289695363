/** Gives one field of the finding at a place in its list. */
export type FieldReader = (place: number) => unknown;

/** A column's flags or proposals. A run can have a million, so each becomes an object only when it is asked for. */
export class FindingList<Item extends { row: number }> implements Iterable<Item> {
  /** `rows` ascend. */
  constructor(
    readonly rows: Uint32Array = new Uint32Array(),
    private readonly fields: Record<string, FieldReader> = {},
  ) {}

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
    return this.fields[name](place) as Item[Name];
  }

  at(place: number): Item {
    const item: Record<string, unknown> = { row: this.rows[place] };
    for (const name in this.fields) item[name] = this.fields[name](place);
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
