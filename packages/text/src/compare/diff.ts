/** Puts `inserted` in place of `removed`, which starts at character `at` of the original. */
export interface Splice {
  readonly at: number;
  readonly removed: string;
  readonly inserted: string;
}

/** Longer stretches are replaced whole, since aligning them takes quadratic time. */
const MAX_COMPARISONS = 250_000;

function longestCommonRun(a: readonly string[], b: readonly string[]) {
  let best = { inA: 0, inB: 0, length: 0 };
  if (a.length * b.length > MAX_COMPARISONS) return best;
  const runs = new Uint32Array(b.length + 1);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = 0; j < b.length; j++) {
      runs[j] = a[i] === b[j] ? runs[j + 1] + 1 : 0;
      if (runs[j] > 0 && runs[j] >= best.length) best = { inA: i, inB: j, length: runs[j] };
    }
  }
  return best;
}

function align(before: readonly string[], after: readonly string[], at: number): Splice[] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [a, b] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  if (a.length + b.length === 0) return [];
  const { inA, inB, length } = longestCommonRun(a, b);
  if (length === 0) return [{ at: at + start, removed: a.join(''), inserted: b.join('') }];
  return [
    ...align(a.slice(0, inA), b.slice(0, inB), at + start),
    ...align(a.slice(inA + length), b.slice(inB + length), at + start + inA + length),
  ];
}

/**
 * The splices from one text to another, left to right, by Ratcliff and Obershelp's matching (1988): keep the longest
 * common run, and repeat on both sides. Common ends are kept first. Positions count code points.
 */
export const diff = (before: string, after: string): Splice[] => align([...before], [...after], 0);

/** The UTF-16 offset of a code point. */
function unitOf(text: string, position: number): number {
  let unit = 0;
  for (let passed = 0; passed < position; passed++) unit += (text.codePointAt(unit) ?? 0) > 0xffff ? 2 : 1;
  return unit;
}

/** Makes the splices by position, whatever stands there. */
export function applySplices(text: string, edits: readonly Splice[]): string {
  let [result, kept] = ['', 0];
  for (const { at, removed, inserted } of edits) {
    result += text.slice(kept, unitOf(text, at)) + inserted;
    kept = unitOf(text, at + [...removed].length);
  }
  return result + text.slice(kept);
}
