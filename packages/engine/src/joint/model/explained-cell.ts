import { clip } from '../../scales';
import type { RuleOutput } from '../lessons/rule-book';
import type { Value } from '../values/value';
import { type Block, SHARED } from './features';

/** One way in which a cell could be wrong. */
export class Explanation {
  /** Set by `weigh`. */
  probability = Number.NaN;

  constructor(
    public block: Block,
    /** The right value, on this account. */
    public candidate: Value | undefined,
    public output: RuleOutput | undefined,
    /** Where its own features start in the cell's. */
    public at: number,
  ) {}
}

/** Keeps `exp` finite. */
const MAX_SCORE = 40;

/** The explanations of a cell, with all their features in one array: the shared ones, then each explanation's own. */
export class ExplainedCell {
  /** By their number, the explanations of any cell that has so many. Each list starts with the one before. */
  private readonly lists: Explanation[][] = [[]];
  private count = 0;
  private used = SHARED.width;

  constructor(readonly features: Float64Array) {}

  get explanations(): readonly Explanation[] {
    return this.lists[this.count];
  }

  /** Empties it for another cell, since allocating would cost more than explaining. */
  clear(): void {
    this.count = 0;
    this.used = SHARED.width;
  }

  /** Returns where the caller is to write the explanation's features. */
  add(block: Block, candidate?: Value, output?: RuleOutput): number {
    const { lists, used } = this;
    const place = this.count++;
    if (this.count === lists.length)
      lists.push(lists[place].concat(new Explanation(block, candidate, output, used)));
    const explanation = lists[this.count][place];
    explanation.block = block;
    explanation.candidate = candidate;
    explanation.output = output;
    explanation.at = used;
    this.used += block.width;
    return used;
  }

  copy(): ExplainedCell {
    const copy = new ExplainedCell(this.features.slice(0, this.used));
    for (const { block, candidate, output } of this.explanations) copy.add(block, candidate, output);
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
