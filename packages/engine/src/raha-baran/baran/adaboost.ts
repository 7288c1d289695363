import type { Random } from '@emend/table';

export interface Instance {
  /** None is negative, and most are 0. */
  readonly features: readonly number[];
  readonly positive: boolean;
  readonly weight: number;
}

/** Adds `above` to the score if the feature exceeds the threshold, and otherwise `below`. */
export interface Stump {
  readonly feature: number;
  readonly threshold: number;
  readonly below: number;
  readonly above: number;
}

const STUMPS = 100;
/** Keeps a side that holds one class only from casting an infinite vote. */
const SMOOTHING = 0.01;
/** The share of the first loss at which all instances are classified with room to spare. */
const SMALL_LOSS = 1e-3;
const TIE = 1e-9;

/** A feature's instances that are not 0, highest first. */
interface Ranking {
  readonly instances: Int32Array;
  readonly values: Float64Array;
}

function rank(instances: readonly Instance[], feature: number): Ranking {
  const valueAt = (index: number) => instances[index].features[feature];
  const order: number[] = [];
  for (let index = 0; index < instances.length; index++) if (valueAt(index) > 0) order.push(index);
  order.sort((a, b) => valueAt(b) - valueAt(a));
  return { instances: new Int32Array(order), values: new Float64Array(order.map(valueAt)) };
}

/** `weights` are negative for negative instances, and their sizes add up to 1. */
function bestStump(rankings: readonly Ranking[], weights: Float64Array, random: Random): Stump | undefined {
  let positive = 0;
  for (let index = 0; index < weights.length; index++) positive += Math.max(0, weights[index]);
  const vote = (pro: number, contra: number) => Math.log((pro + SMOOTHING) / (contra + SMOOTHING)) / 2;
  let best: Stump | undefined;
  let [lowest, ties] = [Infinity, 0];
  for (let feature = 0; feature < rankings.length; feature++) {
    const { instances, values } = rankings[feature];
    let pro = 0;
    let contra = 0;
    for (let index = 0; index < instances.length; index++) {
      const weight = weights[instances[index]];
      if (weight > 0) pro += weight;
      else contra -= weight;
      const next = index + 1 < values.length ? values[index + 1] : 0;
      if (next === values[index]) continue;
      const proBelow = Math.max(0, positive - pro);
      const contraBelow = Math.max(0, 1 - positive - contra);
      const loss =
        Math.sqrt((pro + TIE) * (contra + TIE)) + Math.sqrt((proBelow + TIE) * (contraBelow + TIE));
      if (loss > lowest + TIE) continue;
      // Few labels leave many stumps equally good. Drawing among them lets each have a say.
      ties = loss < lowest - TIE ? 1 : ties + 1;
      lowest = Math.min(lowest, loss);
      if (ties > 1 && random() * ties >= 1) continue;
      best = {
        feature,
        threshold: (values[index] + next) / 2,
        below: vote(proBelow, contraBelow),
        above: vote(pro, contra),
      };
    }
  }
  return best;
}

/**
 * AdaBoost on stumps that vote with a confidence (Schapire and Singer, 1999). Departure: it stops early once the
 * loss is small. O(stumps × (instances + features that are not 0)).
 */
export function trainAdaBoost(instances: readonly Instance[], random: Random): Stump[] {
  const rankings = (instances[0]?.features ?? []).map((_, feature) => rank(instances, feature));
  const weights = new Float64Array(instances.map(({ positive, weight }) => (positive ? weight : -weight)));
  const normalise = () => {
    let total = 0;
    for (let index = 0; index < weights.length; index++) total += Math.abs(weights[index]);
    for (let index = 0; index < weights.length; index++) weights[index] /= total;
    return total;
  };
  normalise();
  const stumps: Stump[] = [];
  for (let loss = 1; stumps.length < STUMPS && loss > SMALL_LOSS; loss *= normalise()) {
    const stump = bestStump(rankings, weights, random);
    if (!stump) break;
    stumps.push(stump);
    const [above, below] = [Math.exp(stump.above), Math.exp(stump.below)];
    for (let index = 0; index < weights.length; index++) {
      const odds = instances[index].features[stump.feature] > stump.threshold ? above : below;
      weights[index] *= weights[index] > 0 ? 1 / odds : odds;
    }
  }
  return stumps;
}

/** Half the log odds of the positive class. */
export function margin(stumps: readonly Stump[], features: readonly number[]): number {
  let sum = 0;
  for (const { feature, threshold, below, above } of stumps)
    sum += features[feature] > threshold ? above : below;
  return sum;
}
