import type { Dictionary, IndexedColumn } from './dictionary';
import { finderOf } from './find-text';
import { takeTurns } from './in-turns';
import type { Mask } from './mask';

/** The counts of the values that contain `text`, whatever its case, and 0 for the rest. */
export async function searchCounts({ texts }: Dictionary, counts: Uint32Array, text: string) {
  const hits = (await finderOf(text)(texts)).rows();
  const found = new Uint32Array(counts.length);
  for (let place = 0; place < hits.length; place++) found[hits[place]] = counts[hits[place]];
  return found;
}

/** Those of the rows in which some cell contains `text`, whatever its case. */
export async function searchRows(columns: readonly IndexedColumn[], rows: Mask, text: string): Promise<Mask> {
  const [find, giveWay] = [finderOf(text), takeTurns()];
  let missed = rows;
  // Small dictionaries go first, as they may leave no row to find.
  for (const column of columns.toSorted((a, b) => a.dictionary.texts.length - b.dictionary.texts.length)) {
    if (missed.count() === 0) break;
    const hits = await find(column.dictionary.texts);
    if (hits.count() > 0) missed = missed.without(hits.lookUp(column.codes));
    await giveWay();
  }
  return rows.without(missed);
}
