import { bitsInWord, countBits, lowestBit, setBit } from '@emend/table/bit-set';
import type { Vectors } from './features';

export type Distance = (a: number, b: number) => number;

/** Between two of the vectors. A vector of zeros has no direction: it is at 0 from itself and 1 from all others. */
export function cosineDistance({ bits, width, weights }: Vectors): Distance {
  const sharedBits = (a: number, b: number) => {
    let count = 0;
    for (let word = 0; word < width; word++)
      count += bitsInWord(bits[a * width + word] & bits[b * width + word]);
    return count;
  };
  const scales = new Float64Array(weights.length).map(
    (_, vector) => 1 / Math.sqrt(sharedBits(vector, vector) || 1),
  );
  return (a, b) => (a === b ? 0 : 1 - sharedBits(a, b) * (scales[a] * scales[b]));
}

/** To each of the vectors. The array serves the next call. */
export type DistancesFrom = (from: number) => Float64Array;

/**
 * The same distances, from one vector to all. A vector differs from the usual one in few features, so two share what the
 * usual one gives them, and more for each such oddity that they have in common. Those are counted through lists by feature.
 */
export function distancesFrom({ bits, width, weights }: Vectors): DistancesFrom {
  const count = weights.length;
  const usual = new Uint32Array(width);
  const forEachOddity = (vector: number, visit: (feature: number) => void) => {
    for (let word = 0; word < width; word++)
      for (let rest = bits[vector * width + word] ^ usual[word]; rest !== 0; rest &= rest - 1)
        visit(32 * word + lowestBit(rest));
  };
  // While `usual` is empty, every set bit is an oddity.
  const holders = new Uint32Array(32 * width);
  for (let vector = 0; vector < count; vector++) forEachOddity(vector, (feature) => holders[feature]++);
  const starts = new Uint32Array(holders.length + 1);
  holders.forEach((held, feature) => {
    if (2 * held > count) setBit(usual, feature);
    starts[feature + 1] = starts[feature] + Math.min(held, count - held);
  });
  const next = starts.slice();
  const odd = new Uint32Array(starts[holders.length]);
  const ofUsual = new Int32Array(count);
  const scales = new Float64Array(count);
  for (let vector = 0; vector < count; vector++) {
    forEachOddity(vector, (feature) => {
      odd[next[feature]++] = vector;
    });
    let size = 0;
    for (let word = 0; word < width; word++) {
      size += bitsInWord(bits[vector * width + word]);
      ofUsual[vector] += bitsInWord(bits[vector * width + word] & usual[word]);
    }
    scales[vector] = 1 / Math.sqrt(size || 1);
  }
  const shared = new Int32Array(count);
  const distances = new Float64Array(count);
  return (from) => {
    shared.set(ofUsual);
    forEachOddity(from, (feature) => {
      for (let at = starts[feature], end = starts[feature + 1]; at < end; at++) shared[odd[at]]++;
    });
    const lacking = countBits(usual) - ofUsual[from];
    const scale = scales[from];
    for (let vector = 0; vector < count; vector++)
      distances[vector] = 1 - (shared[vector] - lacking) * (scale * scales[vector]);
    distances[from] = 0;
    return distances;
  };
}
