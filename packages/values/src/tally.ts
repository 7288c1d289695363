type Values = readonly { readonly text: string; readonly count: number }[];

/** Enough of a sample to tell what a column mostly holds. */
const GLANCE = 40;

/** The share of the rows whose text passes a test. */
export function shareWhere(values: Values, test: (text: string) => boolean): number {
  let passed = 0;
  let rows = 0;
  for (const { text, count } of values) {
    rows += count;
    if (test(text)) passed += count;
  }
  return rows === 0 ? 0 : passed / rows;
}

/** Roughly the share of the rows that match, from a few values at even steps. */
export function glanceAt({ values }: { readonly values: Values }, pattern: RegExp): number {
  const step = Math.ceil(values.length / GLANCE);
  const few = step > 1 ? values.filter(({ count }, at) => count > step || at % step === 0) : values;
  return shareWhere(few, (text) => pattern.test(text));
}

/** The rows that have each key, the commonest first. */
export function tally<Item extends { readonly count: number }, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key | undefined,
): [key: Key, rows: number][] {
  const counts = new Map<Key, number>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) counts.set(key, (counts.get(key) ?? 0) + item.count);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export const rowsIn = (items: readonly { readonly count: number }[]): number =>
  items.reduce((rows, { count }) => rows + count, 0);
