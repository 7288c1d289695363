import { hasBit } from '../../bit-set';
import type { Value } from '../values/lexicon';
import type { ExplainedCell, Explainer } from './explain';
import { weigh } from './explanation';

export interface Prediction {
  readonly cell: ExplainedCell;
  /** The probability that the cell is wrong. */
  readonly error: number;
  /** The likeliest right value if it is, and the probability that this is the right value. */
  readonly repair: Value | undefined;
  readonly confidence: number;
}

/** Detection and repair, as two readings of one posterior. */
export function predictCell(cell: ExplainedCell, weights: Float64Array, isKnownWrong?: boolean): Prediction {
  const { explanations } = cell;
  weigh(cell, weights);
  let error = 0;
  let repair: Value | undefined;
  let confidence = 0;
  for (const { candidate, probability } of explanations) {
    error += probability;
    if (!candidate) continue;
    let sum = 0;
    for (const other of explanations) if (other.candidate?.text === candidate.text) sum += other.probability;
    if (sum > confidence) {
      repair = candidate;
      confidence = sum;
    }
  }
  if (isKnownWrong === undefined)
    return { cell, error: Math.min(1, error), repair, confidence: Math.min(1, confidence) };
  return {
    cell,
    error: Number(isKnownWrong),
    repair,
    confidence: isKnownWrong ? Math.min(1, confidence / error) : 0,
  };
}

/** Predicts a column's cells. Those with the same value, groups and source share one prediction. */
export class Predictor {
  private readonly known = new Map<number, Prediction>();

  constructor(
    readonly explainer: Explainer,
    readonly weights: Float64Array,
  ) {}

  /** −1 for a cell that has no twin. */
  private keyOf(row: number): number {
    const { lexicon, examples, determinants, trust, knownErrors } = this.explainer.lessons;
    let key = lexicon.codes[row];
    if (lexicon.profile.counts[key] < 2 || examples.has(row)) return -1;
    for (let index = 0; index < determinants.length; index++) {
      const { groups, counts } = determinants[index].determinant.grouping;
      key = key * (counts.length + 1) + (counts[groups[row]] > 1 ? groups[row] + 1 : 0);
    }
    if (trust) key = key * trust.merits.length + trust.sources[row];
    if (knownErrors) key = 2 * key + Number(hasBit(knownErrors, row));
    return key <= Number.MAX_SAFE_INTEGER ? key : -1;
  }

  predict(row: number): Prediction {
    const key = this.keyOf(row);
    let prediction = key < 0 ? undefined : this.known.get(key);
    if (!prediction) {
      const { knownErrors } = this.explainer.lessons;
      prediction = predictCell(
        this.explainer.explain(row),
        this.weights,
        knownErrors && hasBit(knownErrors, row),
      );
      if (key >= 0) this.known.set(key, prediction);
    }
    return prediction;
  }
}
