import type { Column } from '../table';
import type { IndexedColumn } from './dictionary';

/** How many of the mask's rows hold each code. */
export function countWithin({ codes, dictionary }: IndexedColumn, mask: Uint8Array): Uint32Array {
  const counts = new Uint32Array(dictionary.values.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]] += mask[row];
  return counts;
}

/** From counts by value to counts by group. `groups` has a row for each value. */
export function regroup(counts: Uint32Array, groups: Column): Uint32Array {
  const grouped = new Uint32Array(groups.values.length);
  for (let code = 0; code < counts.length; code++) grouped[groups.codes[code]] += counts[code];
  return grouped;
}

/** Blanks are not among the distinct values. */
export function summariseCounts(counts: Uint32Array, blanks: Uint8Array) {
  let [filled, blank, distinct] = [0, 0, 0];
  for (let code = 0; code < counts.length; code++) {
    if (blanks[code]) blank += counts[code];
    else if (counts[code] > 0) {
      filled += counts[code];
      distinct++;
    }
  }
  return { filled, blank, distinct };
}

/** The first `limit` codes that occur, commonest or rarest first, and the earlier code first among equals. */
export function rankCodes(counts: Uint32Array, first: 'commonest' | 'rarest', limit: number): number[] {
  const sign = first === 'commonest' ? -1 : 1;
  const best = (codes: number[]) => codes.sort((a, b) => sign * (counts[a] - counts[b])).slice(0, limit);
  let kept: number[] = [];
  let bar = Number.POSITIVE_INFINITY;
  for (let code = 0; code < counts.length; code++) {
    if (counts[code] === 0 || sign * counts[code] >= bar) continue;
    if (kept.push(code) < 2 * limit) continue;
    kept = best(kept);
    bar = sign * counts[kept[limit - 1]];
  }
  return best(kept);
}
