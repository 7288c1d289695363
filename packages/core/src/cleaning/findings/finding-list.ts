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

  /** The places of those that pass a test. */
  placesWhere(test: (place: number) => boolean): Uint32Array {
    const places = new Uint32Array(this.rows.length);
    let count = 0;
    for (let place = 0; place < places.length; place++) if (test(place)) places[count++] = place;
    return places.subarray(0, count);
  }

  /** A list of the findings at these places, and of `others`, which are in other rows. Nothing is unpacked. */
  select(places: Uint32Array, others: readonly Item[] = []): FindingList<Item> {
    // A negative source is a place in `others`.
    const sources = new Int32Array(places.length + others.length);
    sources.set(places);
    for (const index of others.keys()) sources[places.length + index] = ~index;
    const rowOf = (source: number) => (source < 0 ? others[~source].row : this.rows[source]);
    if (others.length > 0) sources.sort((a, b) => rowOf(a) - rowOf(b));
    const names = new Set([...Object.keys(this.fields), ...Object.keys(others[0] ?? {})]);
    names.delete('row');
    const fields = [...names].map((name): [string, FieldReader] => [
      name,
      (place) => {
        const source = sources[place];
        return source < 0 ? others[~source][name as keyof Item] : this.fields[name]?.(source);
      },
    ]);
    const rows = new Uint32Array(sources.length).map((_, place) => rowOf(sources[place]));
    return new FindingList(rows, Object.fromEntries(fields));
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let place = 0; place < this.rows.length; place++) yield this.at(place);
  }
}
