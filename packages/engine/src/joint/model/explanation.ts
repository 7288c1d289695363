import type { RuleOutput } from '../lessons/rule-book';
import type { Value } from '../values/lexicon';
import { BLOCK_START, type ExplanationKind } from './features';

/** One way in which a cell could be wrong. */
export class Explanation {
  readonly start: number;
  /** Set by `weigh`. */
  probability = 0.5;

  constructor(
    readonly kind: ExplanationKind,
    /** The right value, on this account. */
    readonly candidate: Value | undefined,
    readonly features: readonly number[],
    readonly output?: RuleOutput,
  ) {
    this.start = BLOCK_START[kind];
  }
}

export interface Explained {
  readonly shared: readonly number[];
  readonly explanations: readonly Explanation[];
}

/** Keeps `exp` finite. */
const MAX_SCORE = 40;

/**
 * A conditional logit (McFadden, 1974) in which "right as it is" scores 0. Sets the probability of each explanation,
 * and returns that of being right. `offset` is where this column's weights start.
 */
export function weigh({ shared, explanations }: Explained, weights: Float64Array, offset = 0): number {
  let base = 0;
  for (let at = 0; at < shared.length; at++) base += weights[offset + at] * shared[at];
  let total = 1;
  for (let index = 0; index < explanations.length; index++) {
    const explanation = explanations[index];
    const { features, start } = explanation;
    let score = base;
    for (let at = 0; at < features.length; at++) score += weights[offset + start + at] * features[at];
    explanation.probability = Math.exp(Math.max(-MAX_SCORE, Math.min(MAX_SCORE, score)));
    total += explanation.probability;
  }
  for (let index = 0; index < explanations.length; index++) explanations[index].probability /= total;
  return 1 / total;
}
