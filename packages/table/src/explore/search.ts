import { withCounts } from './count-values';
import type { Dictionary, IndexedColumn } from './dictionary';
import { inTurns } from './in-turns';
import type { Mask } from './mask';
import { rowsHolding } from './select-rows';

/** Reading a value costs about as much as counting this many rows. */
const ROWS_PER_READ = 50;

/**
 * Those of the codes whose value contains `text`, whatever its case, written over `codes`. If there are `counts`, only
 * those that occur.
 */
async function readEach({ texts }: Dictionary, codes: Uint32Array, text: string, counts?: Uint32Array) {
  const needle = text.toLowerCase();
  let hitCount = 0;
  await inTurns(0, codes.length, (start, end) => {
    for (let place = start; place < end; place++) {
      const code = codes[place];
      if (counts?.[code] === 0) continue;
      const value = texts.at(code);
      // Many hits need no lowering to show it.
      if (value.includes(needle) || value.toLowerCase().includes(needle)) codes[hitCount++] = code;
    }
  });
  return codes.subarray(0, hitCount);
}

/** The counts of the values that contain `text`, whatever its case, and 0 for the rest. */
export async function searchCounts(dictionary: Dictionary, counts: Uint32Array, text: string) {
  const hits = await readEach(dictionary, await dictionary.candidates(text), text, counts);
  const found = new Uint32Array(counts.length);
  for (let place = 0; place < hits.length; place++) found[hits[place]] = counts[hits[place]];
  return found;
}

/** Those of the rows in which some cell contains `text`, whatever its case. */
export async function searchRows(columns: readonly IndexedColumn[], rows: Mask, text: string): Promise<Mask> {
  let missed = rows;
  // Small dictionaries go first, and once many rows are found, only the values of the rest are read.
  for (const column of columns.toSorted((a, b) => a.dictionary.texts.length - b.dictionary.texts.length)) {
    const missedCount = missed.count();
    if (missedCount === 0) break;
    const candidates = await column.dictionary.candidates(text);
    const readsSaved = candidates.length * (1 - missedCount / rows.length);
    const read = (counts?: Uint32Array) => readEach(column.dictionary, candidates, text, counts);
    const hits = await (readsSaved * ROWS_PER_READ > missedCount ? withCounts(column, missed, read) : read());
    missed = missed.without(rowsHolding(column, hits));
  }
  return rows.without(missed);
}
