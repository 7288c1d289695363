/** From 0 to 1: the share of the longer text that the other matches, counted from the left or from the right. */
export function overlap(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let matches = 0;
  for (let index = 0; index < shorter; index++) {
    const fromRight = shorter - index;
    if (
      a.charCodeAt(index) === b.charCodeAt(index) ||
      a.charCodeAt(a.length - fromRight) === b.charCodeAt(b.length - fromRight)
    )
      matches++;
  }
  return matches / Math.max(a.length, b.length, 1);
}

/** Folds case in ASCII, and lets other characters fall where they may. */
const FOLD = 95;
const bag = new Int32Array(FOLD + 1);
/** Short texts resemble one another by chance, so their likeness counts for less. */
const CHANCE_LENGTH = 4;

/**
 * From 0 to 4: two points for having the same characters in any order and case, one for having them in the same
 * places, and one for being as long. Unlike edit distance, it sees through scrambling, and takes linear time.
 */
export function similarity(a: string, b: string): number {
  if (a === '' || b === '') return 0;
  let shared = 0;
  let aligned = 0;
  for (let at = 0; at < a.length; at++) bag[a.charCodeAt(at) & FOLD]++;
  for (let at = 0; at < b.length; at++) {
    const unit = b.charCodeAt(at);
    if (bag[unit & FOLD] > 0) {
      bag[unit & FOLD]--;
      shared++;
    }
    if (at < a.length && a.charCodeAt(at) === unit) aligned++;
  }
  for (let at = 0; at < a.length; at++) bag[a.charCodeAt(at) & FOLD] = 0;
  return scoreOf(a, b, shared, aligned);
}

function scoreOf(a: string, b: string, shared: number, aligned: number): number {
  const length = Math.max(a.length, b.length);
  const points = 2 * (shared / length) ** 2 + aligned / length + (a.length === b.length ? 1 : 0);
  return (points * length) / (length + CHANCE_LENGTH);
}

/** A bit for each character of a text, though several characters share each bit. */
export function charactersOf(text: string): number {
  let bits = 0;
  for (let at = 0; at < text.length; at++) bits |= 1 << text.charCodeAt(at);
  return bits;
}

/** No less than `similarity`, and far quicker, given the `charactersOf` each. */
export function mostSimilarity(a: string, inA: number, b: string, inB: number): number {
  let leftOfA = a.length;
  let leftOfB = b.length;
  for (let own = inA & ~inB; own !== 0; own &= own - 1) leftOfA--;
  for (let own = inB & ~inA; own !== 0; own &= own - 1) leftOfB--;
  const shared = Math.min(leftOfA, leftOfB);
  return scoreOf(a, b, shared, shared);
}

/** Above this, one text is taken to be a version of the other. */
export const RELATED = 0.5;
