import { hasBit } from '../../bit-set';
import { countNulls } from '../context/null-partners';
import type { Value } from '../values/lexicon';
import type { Explainer } from './explainer';

/** Detection and repair, as two readings of one posterior. */
export interface Prediction {
  /** The probability that the cell is wrong. */
  readonly error: number;
  /** The likeliest other value, and the probability that this is the right one. */
  readonly repair: Value | undefined;
  readonly confidence: number;
  readonly isOutvoted: boolean;
}

/** Below this, dividing a key to find its slot is exact. */
const MAX_KEY = 2 ** 52;
/** A prime, and few enough to set up afresh in every round of labelling. */
const SLOTS = 251;

/** Predicts a column's cells. */
export class Predictor {
  /** The latest prediction for each slot, and its key. A `Map` would box every key, as they exceed 31 bits. */
  private readonly shared: (Prediction | undefined)[];
  private readonly keys: Float64Array;

  constructor(
    readonly explainer: Explainer,
    readonly weights: Float64Array,
    slots = SLOTS,
  ) {
    this.shared = new Array(slots).fill(undefined);
    this.keys = new Float64Array(slots);
  }

  /** Cells with the same value, groups and source share one prediction. */
  predict(row: number): Prediction {
    const { shared, keys } = this;
    const key = this.keyOf(row);
    const slot = key < 0 ? 0 : (key - Math.floor(key / keys.length) * keys.length) | 0;
    const known = shared[slot];
    if (known !== undefined && keys[slot] === key) return known;
    const { knownErrors } = this.explainer.lessons.kept;
    const prediction = this.predictAfresh(row, knownErrors && hasBit(knownErrors, row));
    if (key >= 0) {
      shared[slot] = prediction;
      keys[slot] = key;
    }
    return prediction;
  }

  /** `isWrong` is for a cell of which that much is known. */
  predictAfresh(row: number, isWrong: boolean | undefined): Prediction {
    const cell = this.explainer.explain(row);
    const { explanations } = cell;
    const right = cell.weigh(this.weights);
    const rejected = this.explainer.lessons.examples.get(row)?.rejected;
    let error = 0;
    let repair: Value | undefined;
    let confidence = 0;
    for (let index = 0; index < explanations.length; index++) {
      const { candidate, probability } = explanations[index];
      if (rejected !== undefined && candidate?.text === rejected) continue;
      error += probability;
      if (!candidate) continue;
      let sum = probability;
      for (let other = index + 1; other < explanations.length; other++) {
        if (explanations[other].candidate?.is(candidate)) sum += explanations[other].probability;
      }
      if (sum <= confidence) continue;
      repair = candidate;
      confidence = sum;
    }
    // What remains of the probability once the rejected and the impossible are ruled out.
    const remaining = isWrong ? error : right + error;
    confidence = isWrong === false ? 0 : confidence / remaining;
    error = isWrong === false ? 0 : error / remaining;
    return {
      error: Math.min(1, error),
      repair,
      confidence: Math.min(1, confidence),
      isOutvoted: this.explainer.isOutvoted,
    };
  }

  /** All that a cell's prediction depends on, as one number. −1 if no other cell is likely to have the same. */
  private keyOf(row: number): number {
    const { kept, examples, polls, trust } = this.explainer.lessons;
    const { lexicon, consequences, embeddings, nullPartners, knownErrors } = kept;
    let key = lexicon.codes[row];
    if (lexicon.profile.counts[key] < 3 || examples.has(row)) return -1;
    if (kept.arithmetic && !kept.arithmetic.holdsIn(row)) return -1;
    if (embeddings.exist && embeddings.share(row, lexicon.texts.at(key)) < 1) return -1;
    for (let at = 0; at < polls.length; at++) {
      const { groups, counts } = polls[at].determinant.grouping;
      key = key * (counts.length + 1) + (counts[groups[row]] > 1 ? groups[row] + 1 : 0);
    }
    for (let at = 0; at < consequences.dependents.length; at++) {
      const { codes, texts } = consequences.dependents[at].witness;
      key = key * texts.length + codes[row];
    }
    if (nullPartners.length > 0)
      key = key * (nullPartners.length + 1) + (lexicon.inRow(row).isNull ? countNulls(nullPartners, row) : 0);
    if (trust) key = key * trust.merits.length + trust.sources[row];
    if (knownErrors) key = 2 * key + (hasBit(knownErrors, row) ? 1 : 0);
    return key < MAX_KEY ? key : -1;
  }
}
