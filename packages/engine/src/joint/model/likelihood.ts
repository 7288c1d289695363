import { type Example, REVIEW_WEIGHT } from '../lessons/example';
import type { ExplainedCell } from './explained-cell';
import { SHARED } from './features';

/** A labelled cell, with how well each account of it agrees with its label. */
export interface Observation {
  readonly example: Example;
  readonly cell: ExplainedCell;
  /** The chance of this label if the cell is right as it is, and then under each of its explanations. */
  readonly ifRight: number;
  readonly ifExplained: Float64Array;
  readonly weight: number;
}

/** `overlooked` is the chance that a wrong cell is labelled right, and `share` the part of the label that no claim accounts for. */
export function observe(cell: ExplainedCell, example: Example, overlooked: number, share = 1): Observation {
  const { verdict, truth, rejected, isAccepted } = example;
  const { explanations } = cell;
  // A right value that is no candidate is what "unknown" stands for.
  const target = truth && explanations.some(({ candidate }) => candidate?.is(truth)) ? truth.text : undefined;
  const ifExplained = new Float64Array(explanations.length);
  for (let index = 0; index < explanations.length; index++) {
    const text = explanations[index].candidate?.text;
    if (verdict === 'right') ifExplained[index] = overlooked;
    else if (verdict === 'rejection') ifExplained[index] = text === rejected ? 0 : 1;
    else ifExplained[index] = !truth || text === target ? 1 : 0;
  }
  const weight = share * (isAccepted || verdict === 'rejection' ? REVIEW_WEIGHT : 1);
  return { example, cell: cell.copy(), ifRight: verdict === 'wrong' ? 0 : 1, ifExplained, weight };
}

/** Adds the gradient of the label's log-likelihood to `gradient`. Returns the likelihood. */
export function addGradient(
  { cell, ifRight, ifExplained, weight }: Observation,
  weights: Float64Array,
  gradient: Float64Array,
): number {
  const { features, explanations } = cell;
  let likelihood = ifRight * cell.weigh(weights);
  for (let index = 0; index < explanations.length; index++)
    likelihood += ifExplained[index] * explanations[index].probability;
  let sharedPull = 0;
  for (let index = 0; index < explanations.length; index++) {
    const { probability, block, at } = explanations[index];
    // The explanation's probability given the label, less that without it.
    const pull = weight * probability * (ifExplained[index] / likelihood - 1);
    sharedPull += pull;
    for (let feature = 0; feature < block.width; feature++)
      gradient[block.start + feature] += pull * features[at + feature];
  }
  for (let feature = 0; feature < SHARED.width; feature++)
    gradient[feature] += sharedPull * features[feature];
  return likelihood;
}
