import { z } from 'zod';

export const PAGE_LIMITS = { items: 1000, values: 10_000, characters: 1_000_000 };

export const limitField = z.int().min(1).max(PAGE_LIMITS.items);

// A list goes by the sort key of a page's last item, and not by its place: `next` is the `after` of the following page. So
// a list can shrink while it is read, and a late page costs no more than the first.

export type PageKey = readonly (string | number)[];

/** The input of a list whose sort key has these parts. */
export const pagedBy = <Parts extends [z.ZodType, ...z.ZodType[]]>(...parts: Parts) => ({
  after: z.tuple(parts).optional(),
  limit: limitField.default(50),
});

/** Given the items that follow the key, in order, with one more than the limit if there is one. */
export function cutAt<Item, Key>(found: readonly Item[], limit: number, keyOf: (item: Item) => Key) {
  return { items: found.slice(0, limit), next: found.length > limit ? keyOf(found[limit - 1]) : null };
}

function compare(one: PageKey, other: PageKey): number {
  const at = one.findIndex((part, at) => part !== other[at]);
  return at < 0 ? 0 : one[at] < other[at] ? -1 : 1;
}

/** A page of a list that is worked out whole. */
export function pageAmong<Item, Key extends PageKey>(
  all: readonly Item[],
  { after, limit }: { after?: PageKey; limit: number },
  keyOf: (item: Item) => Key,
  order: 'ascending' | 'descending' = 'ascending',
) {
  const sign = order === 'ascending' ? 1 : -1;
  const following = all
    .filter((item) => !after || sign * compare(keyOf(item), after) > 0)
    .sort((one, other) => sign * compare(keyOf(one), keyOf(other)));
  return cutAt(following, limit, keyOf);
}

/** Describes up to `limit` things. Values can be long and rows wide, so it stops at the one that fills the page. */
export function fillPage<Thing, Item>(
  things: Iterable<Thing>,
  limit: number,
  describe: (thing: Thing) => { item: Item; values: readonly (string | null)[] },
): { items: Item[]; hasMore: boolean } {
  const items: Item[] = [];
  let [valueCount, characters] = [0, 0];
  for (const thing of things) {
    if (items.length === limit || valueCount >= PAGE_LIMITS.values || characters >= PAGE_LIMITS.characters) {
      return { items, hasMore: true };
    }
    const { item, values } = describe(thing);
    items.push(item);
    valueCount += values.length;
    for (const value of values) characters += value?.length ?? 0;
  }
  return { items, hasMore: false };
}
