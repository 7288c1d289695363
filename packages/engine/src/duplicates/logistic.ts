import { sigmoid } from '../scales';

/** A coefficient before any example, and how far examples may be expected to move it. */
export interface Prior {
  readonly mean: number;
  readonly spread: number;
}

export interface Example {
  readonly features: Float64Array;
  readonly isSame: boolean;
}

const MAX_SWEEPS = 500;
const SETTLED = 1e-3;

function dot(coefficients: Float64Array, features: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < features.length; at++) sum += coefficients[at] * features[at];
  return sum;
}

export const predict = (coefficients: Float64Array, features: Float64Array): number =>
  sigmoid(dot(coefficients, features));

/** Logistic regression with Gaussian priors, by coordinate descent on a quadratic bound, which cannot overshoot. */
export function fitLogistic(priors: readonly Prior[], examples: readonly Example[]): Float64Array {
  const coefficients = Float64Array.from(priors, ({ mean }) => mean);
  const margins = examples.map(({ features }) => dot(coefficients, features));
  for (let sweep = 0, moved = Infinity; sweep < MAX_SWEEPS && moved > SETTLED; sweep++) {
    moved = 0;
    for (const [at, { mean, spread }] of priors.entries()) {
      let slope = (mean - coefficients[at]) / spread ** 2;
      let curvature = 1 / spread ** 2;
      for (let index = 0; index < examples.length; index++) {
        const { features, isSame } = examples[index];
        slope += (Number(isSame) - sigmoid(margins[index])) * features[at];
        curvature += features[at] ** 2 / 4;
      }
      const step = slope / curvature;
      coefficients[at] += step;
      for (let index = 0; index < examples.length; index++)
        margins[index] += step * examples[index].features[at];
      moved += Math.abs(step);
    }
  }
  return coefficients;
}
