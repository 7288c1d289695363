import { withCounts } from './count-values';
import type { IndexedColumn } from './dictionary';
import { inTurns } from './in-turns';
import { Mask } from './mask';
import type { Ruler } from './measure';

interface Sorting {
  readonly descending: boolean;
  readonly ruler?: Ruler;
}

/** Every row, placed by counting. */
async function sortAll(column: IndexedColumn, { descending, ruler }: Sorting): Promise<Uint32Array> {
  const { codes, dictionary } = column;
  const order = await dictionary.order(ruler);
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
const sortings = [0, 1].map(() => new WeakMap<Uint32Array, { key?: string; rows: Promise<Uint32Array> }>());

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
  sorting: Sorting,
  offset = 0,
  limit = mask.length,
): Promise<Uint32Array> {
  const count = Math.min(limit, mask.count() - offset);
  if (count <= 0) return new Uint32Array();
  const known = sortings[Number(sorting.descending)];
  const [kept, key] = [known.get(column.codes), sorting.ruler?.key];
  const sorted = kept && kept.key === key ? kept : { key, rows: sortAll(column, sorting) };
  known.set(column.codes, sorted);
  return pickRows(await sorted.rows, mask, offset, count);
}
