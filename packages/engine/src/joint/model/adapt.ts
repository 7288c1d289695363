import { clip } from '../../scales';
import { PRIOR_MEANS, PRIOR_SPREADS, WEIGHT_COUNT } from './features';
import { addGradient, type Observation } from './likelihood';

/** Tables differ from one another more than the columns of one table do. */
const TABLE_SPREAD = 1.25;
const ITERATIONS = 20;
const STEP = { first: 0.2, growth: 1.2, shrinkage: 0.5 };
/** A label this unsurprising pulls on nothing, so it is looked at only now and then. */
const SETTLED = 0.995;
const RECHECK_EVERY = 7;

/** Standard normal offsets, one a weight, that climb their posterior by Rprop (Riedmiller and Braun, 1993). */
class Offsets {
  readonly values = new Float64Array(WEIGHT_COUNT);
  private readonly slopes = new Float64Array(WEIGHT_COUNT);
  private readonly steps = new Float64Array(WEIGHT_COUNT).fill(STEP.first);

  /** `gradient` is that of the log-likelihood, by the weights. */
  climb(gradient: Float64Array, spread: number): void {
    const { values, slopes, steps } = this;
    for (let at = 0; at < WEIGHT_COUNT; at++) {
      const slope = spread * PRIOR_SPREADS[at] * gradient[at] - values[at];
      const turn = slope * slopes[at];
      if (turn !== 0) steps[at] *= turn > 0 ? STEP.growth : STEP.shrinkage;
      values[at] += clip(slope, steps[at]);
      slopes[at] = slope;
    }
  }
}

class ColumnFit {
  readonly weights = PRIOR_MEANS.slice();
  private readonly offsets = new Offsets();
  private readonly gradient = new Float64Array(WEIGHT_COUNT);
  private surprising: Observation[] = [];

  constructor(private readonly observations: readonly Observation[]) {}

  climb(isRecheck: boolean, tableGradient: Float64Array): void {
    const { weights, gradient } = this;
    gradient.fill(0);
    if (isRecheck)
      this.surprising = this.observations.filter((each) => addGradient(each, weights, gradient) < SETTLED);
    else
      for (let at = 0; at < this.surprising.length; at++) addGradient(this.surprising[at], weights, gradient);
    for (let at = 0; at < WEIGHT_COUNT; at++) tableGradient[at] += gradient[at];
    this.offsets.climb(gradient, 1);
  }

  setWeights(table: Float64Array): void {
    for (let at = 0; at < WEIGHT_COUNT; at++) {
      this.weights[at] =
        PRIOR_MEANS[at] + PRIOR_SPREADS[at] * (TABLE_SPREAD * table[at] + this.offsets.values[at]);
    }
  }
}

/**
 * The most probable weights for each column, given its labelled cells. A weight is the prior's mean plus its spread
 * times two offsets, one for the table and one for the column. So a lesson from one column reaches the others, but
 * each can differ. It always starts from the prior, so that the order of the labels cannot matter.
 */
export function adaptWeights(byColumn: readonly (readonly Observation[])[]) {
  const fits = byColumn.map((observations) => new ColumnFit(observations));
  const table = new Offsets();
  const tableGradient = new Float64Array(WEIGHT_COUNT);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    tableGradient.fill(0);
    for (const fit of fits) fit.climb(iteration % RECHECK_EVERY === 0, tableGradient);
    table.climb(tableGradient, TABLE_SPREAD);
    for (const fit of fits) fit.setWeights(table.values);
  }
  return { weights: fits.map(({ weights }) => weights), tableOffsets: table.values };
}

/** The weights of one column, where the table's offsets are settled. */
export function adaptColumn(observations: readonly Observation[], tableOffsets: Float64Array): Float64Array {
  const fit = new ColumnFit(observations);
  const unused = new Float64Array(WEIGHT_COUNT);
  fit.setWeights(tableOffsets);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    fit.climb(iteration % RECHECK_EVERY === 0, unused);
    fit.setWeights(tableOffsets);
  }
  return fit.weights;
}
