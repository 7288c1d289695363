import { withCounts } from './count-values';
import type { Dictionary, IndexedColumn } from './dictionary';
import { inTurns } from './in-turns';
import { Mask } from './mask';
import { type Sorting, ValueOrder } from './value-order';

/** The mask's rows by their values, and equal ones in ascending order: all of them, or a page, for which few are sorted. */
export async function sortRows(
  column: IndexedColumn,
  mask: Mask,
  sorting: Sorting,
  offset = 0,
  limit = mask.length,
): Promise<Uint32Array> {
  const sorted = new Uint32Array(Math.max(0, Math.min(limit, mask.count() - offset)));
  if (sorted.length === 0) return sorted;
  const order = await ValueOrder.of(column.dictionary, sorting);
  await withCounts(column, mask, async (next) => {
    const { codes, skipped } = await order.around(next, offset, sorted.length);
    // Each code's count becomes the place of its next row.
    const wanted = new Mask(next.length);
    for (let rank = 0, taken = skipped; rank < codes.length && taken < offset + sorted.length; rank++) {
      const code = codes[rank];
      const count = next[code];
      next[code] = taken;
      taken += count;
      if (taken > offset) wanted.words[code >> 5] |= 1 << code;
    }
    const rows = wanted.lookUp(column.codes).and(mask).rows();
    await inTurns(0, rows.length, (start, end) => {
      for (let at = start; at < end; at++) {
        const place = next[column.codes[rows[at]]]++ - offset;
        if (place >= 0 && place < sorted.length) sorted[place] = rows[at];
      }
    });
  });
  return sorted;
}

/** Where `sortRows` puts one of the mask's rows. */
export async function placeOfRow(column: IndexedColumn, mask: Mask, sorting: Sorting, row: number) {
  const { codes, dictionary } = column;
  const compare = (await ValueOrder.of(dictionary, sorting)).comparerTo(codes[row]);
  let place = 0;
  for (let other = 0; other < row; other++) if (codes[other] === codes[row] && mask.has(other)) place++;
  await withCounts(column, mask, (counts) =>
    inTurns(0, counts.length, (start, end) => {
      for (let code = start; code < end; code++)
        if (counts[code] > 0 && compare(code) < 0) place += counts[code];
    }),
  );
  return place;
}

/** The first few of the codes that occur. */
export async function firstInOrder(
  dictionary: Dictionary,
  counts: Uint32Array,
  sorting: Sorting,
  limit: number,
) {
  const once = new Uint32Array(counts.length);
  for (let code = 0; code < counts.length; code++) once[code] = Number(counts[code] > 0);
  const { codes } = await (await ValueOrder.of(dictionary, sorting)).around(once, 0, limit);
  return [...codes.subarray(0, limit)];
}
