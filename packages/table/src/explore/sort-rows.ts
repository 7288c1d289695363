import { countWithin } from './count-values';
import type { IndexedColumn } from './dictionary';
import { lowestBit, type Mask } from './mask';

/** Each code's first place, counted from 1. It is 0 for a code whose rows all come after `end`. */
function firstPlaces(counts: Uint32Array, order: Uint32Array, descending: boolean, end: number): Uint32Array {
  const places = new Uint32Array(counts.length);
  for (let rank = 0, taken = 0; taken < end; rank++) {
    const code = order[descending ? order.length - 1 - rank : rank];
    places[code] = taken + 1;
    taken += counts[code];
  }
  return places;
}

function placeRows(codes: Uint32Array, { words }: Mask, next: Uint32Array, offset: number, end: number) {
  const sorted = new Uint32Array(end - offset);
  for (let at = 0; at < words.length; at++) {
    for (let left = words[at]; left !== 0; left &= left - 1) {
      const row = 32 * at + lowestBit(left);
      const place = next[codes[row]];
      if (place === 0 || place > end) continue;
      next[codes[row]]++;
      if (place > offset) sorted[place - 1 - offset] = row;
    }
  }
  return sorted;
}

/** The mask's rows by their values, and equal ones in ascending order: all of them, or a page. They are placed by counting. */
export async function sortRows(
  column: IndexedColumn,
  mask: Mask,
  descending: boolean,
  offset = 0,
  limit = mask.length,
): Promise<Uint32Array> {
  const end = Math.min(offset + limit, mask.count());
  if (end <= offset) return new Uint32Array();
  const order = await column.dictionary.order();
  const places = firstPlaces(countWithin(column, mask), order, descending, end);
  return placeRows(column.codes, mask, places, offset, end);
}
