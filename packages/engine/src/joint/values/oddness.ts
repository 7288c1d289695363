import { sharedFloats } from '@emend/table/shared-memory';

// Ways in which a value can stand out in its column, on a common scale.

/** Scores are binned, so that ranking them takes linear time. */
const BINS = 256;
/** About one row in a thousand. Rarer than that is no odder. */
const MAX_RARITY = 7;

/** For each code, −log of the share of rows that score at least as high. `scores` are from 0 to `maxScore`. */
export function rarityOf(scores: ArrayLike<number>, maxScore: number, counts: Uint32Array, rowCount: number) {
  const binsPerUnit = BINS / maxScore;
  const bins = new Uint8Array(counts.length);
  const tail = new Float64Array(BINS);
  for (let code = 0; code < counts.length; code++) {
    bins[code] = Math.min(BINS - 1, scores[code] * binsPerUnit);
    tail[bins[code]] += counts[code];
  }
  for (let bin = BINS - 1, rows = 0; bin >= 0; bin--) {
    rows += tail[bin];
    tail[bin] = Math.min(MAX_RARITY, Math.log(rowCount / rows));
  }
  const rarity = sharedFloats(counts.length);
  for (let code = 0; code < counts.length; code++) rarity[code] = tail[bins[code]];
  return rarity;
}

export function countTraits(traits: Uint32Array, counts: Uint32Array): Map<number, number> {
  const rows = new Map<number, number>();
  for (let code = 0; code < counts.length; code++)
    rows.set(traits[code], (rows.get(traits[code]) ?? 0) + counts[code]);
  return rows;
}

/** For each code, −log of the share of rows that have the same trait. */
export function traitSurprisals(
  traits: Uint32Array,
  rows: ReadonlyMap<number, number>,
  rowCount: number,
): Float32Array {
  const surprisals = new Float32Array(traits.length);
  for (let code = 0; code < traits.length; code++)
    surprisals[code] =
      code > 0 && traits[code] === traits[code - 1]
        ? surprisals[code - 1]
        : Math.log(rowCount / (rows.get(traits[code]) ?? 0));
  return surprisals;
}

const QUANTILE_SAMPLE = 2000;
const MAX_OUTLIER = 5;

/** How far each number lies beyond the middle 80% of a mostly numeric column, in logs of that range. */
export function outlierScores(numbers: Float64Array, codes: Uint32Array): Float32Array {
  const scores = sharedFloats(numbers.length);
  const stride = Math.ceil(codes.length / QUANTILE_SAMPLE);
  const sample: number[] = [];
  for (let row = 0; row < codes.length; row += stride) {
    if (!Number.isNaN(numbers[codes[row]])) sample.push(numbers[codes[row]]);
  }
  const sorted = Float64Array.from(sample).sort();
  const [low, high] = [0.1, 0.9].map((share) => sorted[Math.floor(share * sorted.length)]);
  if (2 * stride * sample.length <= codes.length || !(high > low)) return scores;
  for (let code = 0; code < numbers.length; code++) {
    const beyond = Math.max(numbers[code] - high, low - numbers[code]) / (high - low);
    if (beyond > 1) scores[code] = Math.min(MAX_OUTLIER, 2 * Math.log(beyond));
  }
  return scores;
}
