import { withCounts } from './count-values';
import type { IndexedColumn } from './dictionary';
import { inTurns } from './in-turns';
import { Mask } from './mask';

/** Every row, placed by counting. */
async function sortAll(column: IndexedColumn, descending: boolean): Promise<Uint32Array> {
  const { codes, dictionary } = column;
  const order = await dictionary.order();
  const sorted = new Uint32Array(codes.length);
  await withCounts(column, Mask.all(codes.length), async (next) => {
    // Each code's count becomes the place of its next row.
    let taken = 0;
    await inTurns(0, order.length, (start, end) => {
      for (let rank = start; rank < end; rank++) {
        const code = order[descending ? order.length - 1 - rank : rank];
        const count = next[code];
        next[code] = taken;
        taken += count;
      }
    });
    await inTurns(0, codes.length, (start, end) => {
      for (let row = start; row < end; row++) sorted[next[codes[row]]++] = row;
    });
  });
  return sorted;
}

/** Ascending and descending, by the column's codes, which stay the same object until it is edited or reloaded. */
const sortings = [0, 1].map(() => new WeakMap<Uint32Array, Promise<Uint32Array>>());

function pickRows(sorted: Uint32Array, mask: Mask, offset: number, count: number): Uint32Array {
  const rows = new Uint32Array(count);
  for (let at = 0, place = -offset; place < count; at++) {
    if (!mask.has(sorted[at])) continue;
    if (place >= 0) rows[place] = sorted[at];
    place++;
  }
  return rows;
}

/** The mask's rows by their values, and equal ones in ascending order: all of them, or a page. */
export async function sortRows(
  column: IndexedColumn,
  mask: Mask,
  descending: boolean,
  offset = 0,
  limit = mask.length,
): Promise<Uint32Array> {
  const count = Math.min(limit, mask.count() - offset);
  if (count <= 0) return new Uint32Array();
  const known = sortings[Number(descending)];
  const sorted = known.get(column.codes) ?? sortAll(column, descending);
  known.set(column.codes, sorted);
  return pickRows(await sorted, mask, offset, count);
}
