import { sharedBytes, sharedWords } from '@emend/table/shared-memory';

/** Pairs of records, the lower first, and how each pair compares. */
export interface Pairs {
  /** The number of columns compared. */
  readonly width: number;
  readonly firsts: Uint32Array;
  readonly seconds: Uint32Array;
  /** For each pair: a grade for each column, then the whole records' likeness, then the surprise of what they share. */
  readonly grades: Uint8Array;
}

/** A grade is a likeness from 0 to `EQUAL`, with `CLASH` added where no edit explains the gap; or it is `MISSING`. */
export const EQUAL = 100;
export const MISSING = 127;
export const CLASH = 128;
export const STEPS_PER_NAT = 10;

const strideOf = ({ width }: Pick<Pairs, 'width'>): number => width + 2;

export const gradeAt = (pairs: Pairs, pair: number, column: number): number =>
  pairs.grades[pair * strideOf(pairs) + column];

export const likenessOf = (grade: number): number => (grade & ~CLASH) / EQUAL;

export const recordLikenessAt = (pairs: Pairs, pair: number): number =>
  gradeAt(pairs, pair, pairs.width) / EQUAL;

/** In nats. */
export const surpriseAt = (pairs: Pairs, pair: number): number =>
  gradeAt(pairs, pair, pairs.width + 1) / STEPS_PER_NAT;

/** Exact in a double, since a table has fewer rows than this. */
const RECORD_RANGE = 2 ** 26;
const keyAt = ({ firsts, seconds }: Pairs, pair: number) => firsts[pair] * RECORD_RANGE + seconds[pair];

/** Where sorted pairs hold these two records, or -1. */
export function indexOfPair(pairs: Pairs, a: number, b: number): number {
  const key = Math.min(a, b) * RECORD_RANGE + Math.max(a, b);
  let [low, high] = [0, pairs.firsts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyAt(pairs, middle) < key) low = middle + 1;
    else high = middle;
  }
  return keyAt(pairs, low) === key ? low : -1;
}

/** Each pair once, sorted. */
export function mergePairs(parts: readonly Pairs[], width: number): Pairs {
  const all = new Float64Array(parts.reduce((sum, { firsts }) => sum + firsts.length, 0));
  let length = 0;
  for (const part of parts)
    for (let pair = 0; pair < part.firsts.length; pair++) all[length++] = keyAt(part, pair);
  const keys = all.sort().filter((key, index) => key !== all[index - 1]);
  const stride = strideOf({ width });
  const merged = {
    width,
    firsts: sharedWords(keys.length),
    seconds: sharedWords(keys.length),
    grades: sharedBytes(keys.length * stride),
  };
  keys.forEach((key, pair) => {
    merged.firsts[pair] = Math.floor(key / RECORD_RANGE);
    merged.seconds[pair] = key % RECORD_RANGE;
  });
  for (const { firsts, seconds, grades } of parts) {
    for (let pair = 0; pair < firsts.length; pair++) {
      const to = indexOfPair(merged, firsts[pair], seconds[pair]) * stride;
      for (let at = 0; at < stride; at++) merged.grades[to + at] = grades[pair * stride + at];
    }
  }
  return merged;
}
