import type { Example } from '../lessons/example';
import { type Explained, weigh } from './explanation';

/** A labelled cell, with how well each account of it agrees with its label. */
export interface Observation {
  readonly cell: Explained;
  /** The chance of this label if the cell is right as it is, and then under each of its explanations. */
  readonly ifRight: number;
  readonly ifExplained: readonly number[];
  readonly weight: number;
}

/** A pattern is judged at a glance, and its cells are much alike. */
const REVIEW_WEIGHT = 0.3;

/** `overlooked` is the chance that a wrong cell is labelled right. */
export function observe(
  cell: Explained,
  example: Omit<Example, 'row' | 'value'>,
  overlooked: number,
): Observation {
  const { verdict, truth, rejected, isAccepted } = example;
  const candidates = cell.explanations.map(({ candidate }) => candidate?.text);
  const weight = isAccepted || verdict === 'rejection' ? REVIEW_WEIGHT : 1;
  if (verdict === 'right') return { cell, ifRight: 1, ifExplained: candidates.map(() => overlooked), weight };
  if (verdict === 'rejection')
    return { cell, ifRight: 1, ifExplained: candidates.map((text) => Number(text !== rejected)), weight };
  if (!truth) return { cell, ifRight: 0, ifExplained: candidates.map(() => 1), weight };
  const target = candidates.includes(truth.text) ? truth.text : undefined;
  return { cell, ifRight: 0, ifExplained: candidates.map((text) => Number(text === target)), weight };
}

/** Adds the gradient of the label's log-likelihood to `gradient`, at `offset`. Returns the likelihood. */
export function addGradient(
  observation: Observation,
  weights: Float64Array,
  gradient: Float64Array,
  offset: number,
): number {
  const { cell, ifRight, ifExplained, weight } = observation;
  const { shared, explanations } = cell;
  let likelihood = ifRight * weigh(cell, weights, offset);
  for (let index = 0; index < explanations.length; index++)
    likelihood += ifExplained[index] * explanations[index].probability;
  let sharedPull = 0;
  for (let index = 0; index < explanations.length; index++) {
    const { probability, features, start } = explanations[index];
    // The explanation's probability given the label, less that without it.
    const pull = weight * probability * (ifExplained[index] / likelihood - 1);
    sharedPull += pull;
    for (let at = 0; at < features.length; at++) gradient[offset + start + at] += pull * features[at];
  }
  for (let at = 0; at < shared.length; at++) gradient[offset + at] += sharedPull * shared[at];
  return likelihood;
}
