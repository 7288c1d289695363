import type { IndexedColumn } from './dictionary';
import { lowestBit, type Mask } from './mask';

/** How many of the mask's rows hold each code. */
export function countWithin({ codes, dictionary }: IndexedColumn, { words }: Mask): Uint32Array {
  const counts = new Uint32Array(dictionary.texts.length);
  for (let at = 0; at < words.length; at++)
    for (let left = words[at]; left !== 0; left &= left - 1) counts[codes[32 * at + lowestBit(left)]]++;
  return counts;
}

/** From counts by value to counts by group. The groups are a column with a row for each value. */
export function regroup(counts: Uint32Array, { codes, dictionary }: IndexedColumn): Uint32Array {
  const grouped = new Uint32Array(dictionary.texts.length);
  for (let code = 0; code < counts.length; code++) if (counts[code] > 0) grouped[codes[code]] += counts[code];
  return grouped;
}

/** How many codes occur, besides those that have a 1 in `ignored`. */
export function countOccurring(counts: Uint32Array, ignored?: Uint8Array): number {
  let total = 0;
  for (let code = 0; code < counts.length; code++) if (counts[code] > 0 && !ignored?.[code]) total++;
  return total;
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
