import { clip } from '../../scales';
import type { RuleOutput } from '../lessons/rule-book';
import type { Value } from '../values/value';
import { type Block, SHARED } from './features';

/** One way in which a cell could be wrong. */
export class Explanation {
  /** Set by `weigh`. */
  probability = Number.NaN;

  constructor(
    readonly block: Block,
    /** The right value, on this account. */
    readonly candidate: Value | undefined,
    readonly output: RuleOutput | undefined,
    /** Where its own features start in the cell's. */
    readonly at: number,
  ) {}
}

/** Keeps `exp` finite. */
const MAX_SCORE = 40;

/** The explanations of a cell, with all their features in one array: the shared ones, then each explanation's own. */
export class ExplainedCell {
  explanations: Explanation[] = [];
  private used = SHARED.width;

  constructor(readonly features: Float64Array) {}

  /** Empties it for another cell, since allocating would cost more than explaining. */
  clear(): void {
    this.explanations = [];
    this.used = SHARED.width;
  }

  /** Returns where the caller is to write the explanation's features. */
  add(block: Block, candidate?: Value, output?: RuleOutput): number {
    const at = this.used;
    this.used += block.width;
    this.explanations.push(new Explanation(block, candidate, output, at));
    return at;
  }

  copy(): ExplainedCell {
    const copy = new ExplainedCell(this.features.slice(0, this.used));
    copy.explanations = this.explanations;
    return copy;
  }

  /**
   * A conditional logit (McFadden, 1974) in which "right as it is" scores 0. Sets the probability of each explanation,
   * and returns that of being right.
   */
  weigh(weights: Float64Array): number {
    const { features, explanations } = this;
    let base = 0;
    for (let feature = 0; feature < SHARED.width; feature++) base += weights[feature] * features[feature];
    let total = 1;
    for (let index = 0; index < explanations.length; index++) {
      const explanation = explanations[index];
      const { start, width } = explanation.block;
      let score = base;
      for (let feature = 0; feature < width; feature++)
        score += weights[start + feature] * features[explanation.at + feature];
      explanation.probability = Math.exp(clip(score, MAX_SCORE));
      total += explanation.probability;
    }
    for (let index = 0; index < explanations.length; index++) explanations[index].probability /= total;
    return 1 / total;
  }
}
