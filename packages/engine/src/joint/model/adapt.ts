import { PRIOR_MEANS, PRIOR_SPREADS, WEIGHT_COUNT } from './features';
import { addGradient, type Observation } from './likelihood';

/** Columns of one table differ from one another less than tables do. */
const TABLE_SPREAD = 1.25;
const ITERATIONS = 20;
const STEP = { first: 0.2, growth: 1.2, shrinkage: 0.5 };
/** A label this unsurprising pulls on nothing, so it is looked at only now and then. */
const SETTLED = 0.998;
const RECHECK_EVERY = 5;

/**
 * The most probable weights for each column, end to end, given its labelled cells. A weight is the prior's mean plus
 * its spread times two standard normal offsets: one for the table and one for the column. So a lesson from one column
 * reaches the others, but each can differ. The search is Rprop (Riedmiller and Braun, 1993), which needs no step size
 * suited to the features' scales.
 */
export function adaptWeights(byColumn: readonly (readonly Observation[])[]): Float64Array {
  const size = byColumn.length * WEIGHT_COUNT;
  const weights = new Float64Array(size);
  // The table's offsets come after the columns'.
  const offsets = new Float64Array(size + WEIGHT_COUNT);
  const gradient = new Float64Array(offsets.length);
  const previous = new Float64Array(offsets.length);
  const steps = new Float64Array(offsets.length).fill(STEP.first);
  let active = byColumn;
  setWeights(weights, offsets);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    gradient.fill(0);
    const isRecheck = iteration % RECHECK_EVERY === 0;
    const surprising = (isRecheck ? byColumn : active).map((observations, column) =>
      observations.filter(
        (observation) => addGradient(observation, weights, gradient, column * WEIGHT_COUNT) < SETTLED,
      ),
    );
    if (isRecheck) active = surprising;
    toOffsetGradient(gradient, size);
    climb(offsets, gradient, previous, steps);
    setWeights(weights, offsets);
  }
  return weights;
}

function setWeights(weights: Float64Array, offsets: Float64Array): void {
  for (let start = 0; start < weights.length; start += WEIGHT_COUNT) {
    for (let at = 0; at < WEIGHT_COUNT; at++) {
      const offset = TABLE_SPREAD * offsets[weights.length + at] + offsets[start + at];
      weights[start + at] = PRIOR_MEANS[at] + PRIOR_SPREADS[at] * offset;
    }
  }
}

function toOffsetGradient(gradient: Float64Array, size: number): void {
  for (let start = 0; start < size; start += WEIGHT_COUNT) {
    for (let at = 0; at < WEIGHT_COUNT; at++) {
      gradient[start + at] *= PRIOR_SPREADS[at];
      gradient[size + at] += TABLE_SPREAD * gradient[start + at];
    }
  }
}

function climb(
  offsets: Float64Array,
  gradient: Float64Array,
  previous: Float64Array,
  steps: Float64Array,
): void {
  for (let at = 0; at < offsets.length; at++) {
    const slope = gradient[at] - offsets[at];
    const turn = slope * previous[at];
    if (turn !== 0) steps[at] *= turn > 0 ? STEP.growth : STEP.shrinkage;
    offsets[at] += Math.max(-steps[at], Math.min(steps[at], slope));
    previous[at] = slope;
  }
}
