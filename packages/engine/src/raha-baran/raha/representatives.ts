import type { DistancesFrom } from './cosine-distance';

/** The share of the representatives that is chosen for weight, before distance has a say. */
const HEAVY_SHARE = 0.25;

/**
 * Picks at most `limit` items to stand for all, and gives each item the index of its nearest pick. After the
 * heaviest, each pick is the item farthest from all earlier ones (Gonzalez, 1985), because errors are the odd
 * ones that a random sample would miss. O(items × limit).
 */
export function pickRepresentatives(weights: Uint32Array, distancesFrom: DistancesFrom, limit: number) {
  const nearest = new Uint32Array(weights.length);
  const items = Array.from(weights.keys());
  if (items.length <= limit) {
    nearest.set(items);
    return { picks: items, nearest };
  }
  const picks = items.sort((a, b) => weights[b] - weights[a]).slice(0, Math.ceil(limit * HEAVY_SHARE));
  const gaps = new Float64Array(weights.length).fill(Infinity);
  for (let index = 0; index < limit; index++) {
    const distances = distancesFrom(picks[index]);
    let farthest = 0;
    for (let item = 0; item < gaps.length; item++) {
      const gap = distances[item];
      if (gap < gaps[item]) {
        gaps[item] = gap;
        nearest[item] = index;
      }
      if (gaps[item] > gaps[farthest]) farthest = item;
    }
    if (index === picks.length - 1 && picks.length < limit) picks.push(farthest);
  }
  return { picks, nearest };
}
