import type { Lists } from './lists';

/**
 * The slips (a letter added, lost or changed, or two swapped) between two texts, or `limit + 1` if there are more.
 * This is the optimal string alignment distance, by branching at each mismatch: O(4^limit × length).
 */
export function countSlips({ starts, items }: Lists, a: number, b: number, limit: number): number {
  return slipsFrom(items, starts[a], starts[a + 1], starts[b], starts[b + 1], limit);
}

function slipsFrom(
  letters: Uint32Array,
  startA: number,
  endA: number,
  startB: number,
  endB: number,
  limit: number,
): number {
  if (Math.abs(endA - startA - (endB - startB)) > limit) return limit + 1;
  let a = startA;
  let b = startB;
  while (a < endA && b < endB && letters[a] === letters[b]) {
    a++;
    b++;
  }
  if (a === endA || b === endB) return endA - a + (endB - b);
  if (limit === 0) return 1;
  const isSwap =
    a + 1 < endA && b + 1 < endB && letters[a] === letters[b + 1] && letters[a + 1] === letters[b];
  return (
    1 +
    Math.min(
      slipsFrom(letters, a + 1, endA, b + 1, endB, limit - 1),
      slipsFrom(letters, a + 1, endA, b, endB, limit - 1),
      slipsFrom(letters, a, endA, b + 1, endB, limit - 1),
      isSwap ? slipsFrom(letters, a + 2, endA, b + 2, endB, limit - 1) : limit,
    )
  );
}
