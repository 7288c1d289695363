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
  if (weights.length <= limit) {
    nearest.set([...weights.keys()]);
    return { picks: [...weights.keys()], nearest };
  }
  const heavyCount = Math.ceil(limit * HEAVY_SHARE);
  const least = weights.toSorted()[weights.length - heavyCount];
  const heavy: number[] = [];
  for (let item = 0; item < weights.length; item++) if (weights[item] >= least) heavy.push(item);
  const picks = heavy.sort((a, b) => weights[b] - weights[a]).slice(0, heavyCount);
  const gaps = new Float64Array(weights.length).fill(Infinity);
  for (let index = 0; index < limit; index++) {
    const farthest = narrowGaps(gaps, distancesFrom(picks[index]), nearest, index);
    if (index === picks.length - 1 && picks.length < limit) picks.push(farthest);
  }
  return { picks, nearest };
}

/** Moves to a new pick the items that are nearer to it, and gives the item that is then farthest from its own. */
function narrowGaps(
  gaps: Float64Array,
  distances: ArrayLike<number>,
  nearest: Uint32Array,
  pick: number,
): number {
  let farthest = 0;
  let widest = -Infinity;
  for (let item = 0; item < gaps.length; item++) {
    let gap = gaps[item];
    if (distances[item] < gap) {
      gap = gaps[item] = distances[item];
      nearest[item] = pick;
    }
    if (gap <= widest) continue;
    widest = gap;
    farthest = item;
  }
  return farthest;
}
