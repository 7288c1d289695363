import type { Texts } from '@emend/table';
import { countItems } from '@emend/table/explore';
import { figure } from '@emend/text/words';
import { Refusal } from '../../platform/refusal';

const MAX_ITEMS = 1_000_000;

/** How many cells list each item, given how many hold each of a column's values. */
export async function readItemCounts(texts: Texts, counts: Uint32Array, separator: string) {
  const items = await countItems(texts, counts, separator, MAX_ITEMS);
  if (items) return items;
  throw new Refusal(
    'tooLarge',
    `These lists have over ${figure(MAX_ITEMS)} different items. Narrow the view first.`,
  );
}
