import { z } from 'zod';

export const PAGE_LIMITS = { items: 1000, values: 10_000, characters: 1_000_000 };

export const limitField = z.int().min(1).max(PAGE_LIMITS.items);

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
