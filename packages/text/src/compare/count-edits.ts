/**
 * How many edits `editScript` would find between two stretches of `letters`, or `limit + 1` if there are more. For
 * texts that threads share as numbers. It branches at each mismatch: O(4^limit × length).
 */
export function countEdits(
  letters: Uint16Array | Uint32Array,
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
      countEdits(letters, a + 1, endA, b + 1, endB, limit - 1),
      countEdits(letters, a + 1, endA, b, endB, limit - 1),
      countEdits(letters, a, endA, b + 1, endB, limit - 1),
      isSwap ? countEdits(letters, a + 2, endA, b + 2, endB, limit - 1) : limit,
    )
  );
}
