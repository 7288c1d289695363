import { itemsOf } from '@emend/text';
import type { Texts } from '../texts';
import type { IndexedColumn } from './dictionary';
import { inTurns } from './in-turns';
import { Mask } from './mask';

/** The rows whose list has any of these items. */
export async function rowsListing(
  { codes, dictionary: { texts } }: IndexedColumn,
  separator: string,
  items: readonly string[],
): Promise<Mask> {
  const wanted = new Set(items);
  const passing: number[] = [];
  await inTurns(0, texts.length, (start, end) => {
    for (let code = start; code < end; code++)
      if (itemsOf(texts.at(code), separator).some((item) => wanted.has(item))) passing.push(code);
  });
  return Mask.of(texts.length, passing).lookUp(codes);
}

/** From the cells that hold each list, to the cells that hold each item. Undefined past `limit` different items. */
export async function countItems(
  texts: Texts,
  counts: Uint32Array,
  separator: string,
  limit: number,
): Promise<Map<string, number> | undefined> {
  const byItem = new Map<string, number>();
  await inTurns(0, texts.length, (start, end) => {
    for (let code = start; code < end && byItem.size <= limit; code++) {
      if (counts[code] === 0) continue;
      for (const item of new Set(itemsOf(texts.at(code), separator)))
        byItem.set(item, (byItem.get(item) ?? 0) + counts[code]);
    }
  });
  return byItem.size > limit ? undefined : byItem;
}
