import type { Flag, Proposal } from '../findings';
import { sizesOf } from '../row-groups';
import { joinFields, type ListFields, selectFields } from './fields';
import { type Kind, KindTable } from './kinds';
import { placeAmong } from './place-among';
import { textAt } from './text-blocks';

/** What is left of a list that has crossed threads. `FindingList.join` makes it whole again. */
export type SentList<Item extends Flag> = Pick<FindingList<Item>, 'fields'>;

/**
 * A column's flags or proposals, in row order, with a row at most once. A run can have ten million, so they are held by
 * field, and each becomes an object only when it is asked for. A list never changes.
 */
export class FindingList<Item extends Flag> implements Iterable<Item> {
  constructor(readonly fields: ListFields<Item> = joinFields([])) {}

  /** No row may be in two of them. */
  static join<Item extends Flag>(parts: readonly SentList<Item>[]): FindingList<Item> {
    const some = parts.map(({ fields }) => fields).filter(({ rows }) => rows.length > 0);
    return new FindingList(some.length === 1 ? some[0] : joinFields(some));
  }

  get length(): number {
    return this.fields.rows.length;
  }

  get rows(): Uint32Array {
    return this.fields.rows;
  }

  get confidences(): Float64Array {
    return this.fields.confidences;
  }

  /** -1 if the row has none. */
  placeOf(row: number): number {
    return placeAmong(this.rows, row);
  }

  kindAt(place: number): Kind<Item> {
    return this.fields.kinds[this.fields.kindCodes[place]];
  }

  reasonAt(place: number): string {
    return textAt(this.fields.reasons, this.fields.reasonCodes[place]);
  }

  afterAt(this: FindingList<Proposal>, place: number): string {
    return textAt(this.fields.afters, this.fields.afterCodes[place]);
  }

  at(place: number): Item {
    const { rows, confidences, afters, afterCodes } = this.fields;
    const [row, confidence, reason] = [rows[place], confidences[place], this.reasonAt(place)];
    const kind = this.kindAt(place) as Kind<Flag> as Kind<Proposal>;
    const { factors, pattern, isTidying, groupColumns, twinRow } = kind;
    if (afterCodes.length === 0) return { row, confidence, reason, factors } as Item;
    const after = textAt(afters, afterCodes[place]);
    const proposal = { row, after, confidence, reason, pattern, isTidying, factors, groupColumns, twinRow };
    return proposal as Flag as Item;
  }

  get(row: number): Item | undefined {
    const place = this.placeOf(row);
    return place < 0 ? undefined : this.at(place);
  }

  /** The places of those that pass a test. */
  placesWhere(test: (place: number) => unknown): Uint32Array {
    const places = new Uint32Array(this.length);
    let count = 0;
    for (let place = 0; place < places.length; place++) if (test(place)) places[count++] = place;
    return places.subarray(0, count);
  }

  /** The findings at these places, which ascend. No text is read or copied. */
  select(places: Uint32Array): FindingList<Item> {
    return places.length === this.length ? this : new FindingList(selectFields(this.fields, places));
  }

  where(test: (place: number) => unknown): FindingList<Item> {
    return this.select(this.placesWhere(test));
  }

  /** Each kind is tested once. */
  whereKind(test: (kind: Kind<Item>) => boolean): FindingList<Item> {
    const { kinds, kindCodes } = this.fields;
    const passes = kinds.map((kind) => test(kind));
    return passes.includes(false) ? this.where((place) => passes[kindCodes[place]]) : this;
  }

  /** With `others` added, each in place of any that its row had. */
  with(others: FindingList<Item>): FindingList<Item> {
    if (others.length === 0) return this;
    const [{ rows }, taken] = [this, others.rows];
    let next = 0;
    const kept = this.where((place) => {
      while (next < taken.length && taken[next] < rows[place]) next++;
      return taken[next] !== rows[place];
    });
    return FindingList.join([kept, others]);
  }

  /** The kinds that some finding is of, and how many are. */
  countKinds(): { kind: Kind<Item>; count: number }[] {
    const { kinds, kindCodes } = this.fields;
    const counts = sizesOf({ of: kindCodes, count: kinds.length });
    return kinds.flatMap((kind, code) => (counts[code] > 0 ? { kind, count: counts[code] } : []));
  }

  /** With each kind changed, or given back as it is. */
  withKinds(change: (kind: Kind<Item>) => Kind<Item>): FindingList<Item> {
    const { kinds, kindCodes, afterCodes } = this.fields;
    const changed = kinds.map((kind) => change(kind));
    if (changed.every((kind, code) => kind === kinds[code])) return this;
    const table = new KindTable<Item>(afterCodes.length > 0);
    const codes = changed.map((kind) => table.codeOf(kind));
    const newCodes = new Uint32Array(kindCodes.length);
    for (let place = 0; place < newCodes.length; place++) newCodes[place] = codes[kindCodes[place]];
    return new FindingList({ ...this.fields, kinds: table.kinds, kindCodes: newCodes });
  }

  /** With each row as `ids` has it. They ascend. */
  renumbered(ids: Uint32Array): FindingList<Item> {
    const rows = this.rows.slice();
    for (let place = 0; place < rows.length; place++) rows[place] = ids[rows[place]];
    return new FindingList({ ...this.fields, rows }).withKinds((kind) => {
      const { twinRow } = kind as Kind<Flag> as Kind<Proposal>;
      return twinRow === undefined ? kind : { ...kind, twinRow: ids[twinRow] };
    });
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let place = 0; place < this.length; place++) yield this.at(place);
  }
}
