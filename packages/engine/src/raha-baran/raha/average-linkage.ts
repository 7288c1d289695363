import type { Distance } from './cosine-distance';

/** A cluster is known by its lowest leaf, so `absorbed` joins `kept`, which is lower. */
export interface Merge {
  readonly kept: number;
  readonly absorbed: number;
  readonly height: number;
}

/**
 * Agglomerative clustering with average linkage, by the nearest-neighbour chain (Müllner, 2011). A leaf of weight
 * w gives exactly what w copies of it would. The merges come lowest first. O(leaves²) in time and memory.
 */
export function averageLinkage(weights: readonly number[], distance: Distance): Merge[] {
  const count = weights.length;
  const gaps = new Float64Array(count * count);
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < a; b++) gaps[a * count + b] = gaps[b * count + a] = distance(a, b);
  }
  const sizes = Float64Array.from(weights);
  const heights = new Float64Array(count);
  const merges: Merge[] = [];
  const chain: number[] = [];
  while (merges.length < count - 1) {
    if (chain.length === 0) chain.push(0);
    const tip = chain[chain.length - 1];
    const previous = chain.at(-2) ?? -1;
    // On a tie the previous link wins, or the chain could go round for ever.
    let nearest = previous;
    let gap = previous < 0 ? Infinity : gaps[tip * count + previous];
    for (let other = 0; other < count; other++) {
      if (gaps[tip * count + other] < gap && other !== tip && sizes[other] > 0) {
        nearest = other;
        gap = gaps[tip * count + other];
      }
    }
    if (nearest !== previous) {
      chain.push(nearest);
      continue;
    }
    chain.length -= 2;
    const [kept, absorbed] = [Math.min(tip, nearest), Math.max(tip, nearest)];
    const size = sizes[kept] + sizes[absorbed];
    for (let other = 0; other < count; other++) {
      const sum = sizes[kept] * gaps[kept * count + other] + sizes[absorbed] * gaps[absorbed * count + other];
      gaps[kept * count + other] = gaps[other * count + kept] = sum / size;
    }
    sizes[kept] = size;
    sizes[absorbed] = 0;
    // Rounding must not sort a merge below the merges that made its parts.
    heights[kept] = Math.max(gap, heights[kept], heights[absorbed]);
    merges.push({ kept, absorbed, height: heights[kept] });
  }
  return merges.sort((a, b) => a.height - b.height);
}
