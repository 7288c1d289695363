import { lowestBit } from '../bit-set';
import type { IndexedColumn } from './dictionary';
import type { Mask } from './mask';

function count(codes: Uint32Array, { words }: Mask, counts: Uint32Array): Uint32Array {
  for (let at = 0; at < words.length; at++)
    for (let left = words[at]; left !== 0; left &= left - 1) counts[codes[32 * at + lowestBit(left)]]++;
  return counts;
}

/** Used again and again, as V8 traces the whole heap for every 64 MB of new arrays. */
let spare: Uint32Array | undefined;

/** Lends `use` the number of the mask's rows that hold each code. It must not keep them. */
export async function withCounts<Result>(
  { codes, dictionary }: IndexedColumn,
  mask: Mask,
  use: (counts: Uint32Array) => Result | Promise<Result>,
): Promise<Result> {
  const { length } = dictionary.texts;
  const room = spare && spare.length >= length ? spare.fill(0, 0, length) : new Uint32Array(length);
  if (room === spare) spare = undefined;
  try {
    return await use(count(codes, mask, room.subarray(0, length)));
  } finally {
    if (!spare || spare.length < room.length) spare = room;
  }
}

/** From counts by value to counts by group. The groups are a column with a row for each value. */
export function regroup(counts: Uint32Array, { codes, dictionary }: IndexedColumn): Uint32Array {
  const grouped = new Uint32Array(dictionary.texts.length);
  for (let code = 0; code < counts.length; code++) if (counts[code] > 0) grouped[codes[code]] += counts[code];
  return grouped;
}

/** How many codes occur, besides those that are `ignored`. */
export function countOccurring(counts: Uint32Array, ignored: readonly number[] = []): number {
  let total = 0;
  for (let code = 0; code < counts.length; code++) total += Number(counts[code] > 0);
  return total - ignored.filter((code) => counts[code] > 0).length;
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
