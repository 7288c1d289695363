/** Texts, each with the rows that hold it. */
export type Values = readonly { readonly text: string; readonly count: number }[];

/** Counts of things. */
export class Tally<Key> extends Map<Key, number> {
  add(key: Key, count = 1): this {
    return this.set(key, this.of(key) + count);
  }

  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  /** The commonest of those that pass a test, and the first of equals. */
  top(passes: (key: Key) => boolean = () => true): Key | undefined {
    let best: Key | undefined;
    let most = 0;
    for (const [key, count] of this) if (count > most && passes(key)) [best, most] = [key, count];
    return best;
  }

  /** The commonest first. */
  get ranked(): [key: Key, count: number][] {
    return [...this].sort((a, b) => b[1] - a[1]);
  }

  get total(): number {
    let total = 0;
    for (const count of this.values()) total += count;
    return total;
  }
}

/** The tally of one group, which starts empty. */
export function tallyIn<Group, Key>(groups: Map<Group, Tally<Key>>, group: Group): Tally<Key> {
  const tally = groups.get(group) ?? new Tally<Key>();
  groups.set(group, tally);
  return tally;
}

/** A labelled cell outweighs all the rows of a sample. */
export const LABEL_ROWS = 1000;

/** The rows that have each key. Items with none are left out. */
export function tallyOf<Item extends { readonly count: number }, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key | undefined,
): Tally<Key> {
  const tally = new Tally<Key>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) tally.add(key, item.count);
  }
  return tally;
}

export const rowsIn = (items: readonly { readonly count: number }[]): number =>
  items.reduce((rows, { count }) => rows + count, 0);

/** The share of the rows whose text matches, or gives anything. */
export function shareOf(values: Values, test: RegExp | ((text: string) => unknown)): number {
  let passed = 0;
  let rows = 0;
  for (const { text, count } of values) {
    rows += count;
    if (typeof test === 'function' ? test(text) : test.test(text)) passed += count;
  }
  return rows === 0 ? 0 : passed / rows;
}
