import type { Random } from '@emend/table';
import { forEachBit, hasBit, setBit } from '@emend/table/bit-set';
import { clip, sigmoid } from '../../scales';

export interface Example {
  readonly bits: Uint32Array;
  readonly positive: boolean;
  readonly weight: number;
}

/** Node n's children are 2n + 1, for vectors without its feature, and 2n + 2. A leaf's feature is −1. */
interface Tree {
  readonly features: Int32Array;
  readonly steps: Float64Array;
}

export interface BoostedTrees {
  readonly prior: number;
  readonly trees: readonly Tree[];
}

export interface Schedule {
  readonly treeCount: number;
  readonly rate: number;
}

const DEPTH = 3;
const NODES = 2 ** (DEPTH + 1) - 1;
/** Newton's step has no bound where the model is sure and mistaken. */
const MAX_STEP = 10;
/** Once every example is fitted this closely, more trees change no verdict. */
const CLOSE_ENOUGH = 0.02;
const TIE = 1e-9;

interface Fitted extends Example {
  /** The features in which it differs from most examples. A split needs sums over one side only. */
  readonly oddities: Int32Array;
  logOdds: number;
  residual: number;
}

function prepare(examples: readonly Example[], prior: number): Fitted[] {
  const holders = new Uint32Array(examples[0].bits.length * 32);
  for (const { bits } of examples) forEachBit(bits, (feature) => holders[feature]++);
  const usual = examples[0].bits.map((_, word) =>
    holders
      .subarray(word * 32, word * 32 + 32)
      .reduce((bits, count, bit) => bits | (Number(2 * count > examples.length) << bit), 0),
  );
  return examples.map(({ bits, positive, weight }) => {
    const oddities: number[] = [];
    forEachBit(
      bits.map((word, index) => word ^ usual[index]),
      (feature) => oddities.push(feature),
    );
    return { bits, positive, weight, oddities: Int32Array.from(oddities), logOdds: prior, residual: 0.5 };
  });
}

/** The feature that most lowers the squared error of the residuals, or −1. `sums` is room to work in. */
function bestSplit(examples: readonly Fitted[], sums: Float64Array, random: Random): number {
  if (examples.every(({ positive }) => positive === examples[0].positive)) return -1;
  sums.fill(0);
  let [totalWeight, totalResidual] = [0, 0];
  for (const { oddities, weight, residual } of examples) {
    totalWeight += weight;
    totalResidual += weight * residual;
    for (let index = 0; index < oddities.length; index++) {
      sums[2 * oddities[index]] += weight;
      sums[2 * oddities[index] + 1] += weight * residual;
    }
  }
  let [best, highest, ties] = [-1, (totalResidual ** 2 / totalWeight) * (1 + TIE), 0];
  for (let feature = 0; 2 * feature < sums.length; feature++) {
    const weight = sums[2 * feature];
    if (weight === 0 || weight > totalWeight * (1 - TIE)) continue;
    const residual = sums[2 * feature + 1];
    const gain = residual ** 2 / weight + (totalResidual - residual) ** 2 / (totalWeight - weight);
    // Few labels leave many features equally good. Drawing among them lets each have a say in the ensemble.
    if (gain > highest * (1 + TIE)) [best, highest, ties] = [feature, gain, 1];
    else if (ties > 0 && gain > highest * (1 - TIE) && random() * ++ties < 1) best = feature;
  }
  return best;
}

function newtonStep(examples: readonly Fitted[]): number {
  let [gradient, curvature] = [0, Number.MIN_VALUE];
  for (const { weight, residual } of examples) {
    gradient += weight * residual;
    curvature += weight * Math.abs(residual) * (1 - Math.abs(residual));
  }
  return clip(gradient / curvature, MAX_STEP);
}

/**
 * Gradient boosting with log loss (Friedman, 2001), on bit vectors. It needs examples of both classes.
 * Departures: a node of one class is not split, and boosting stops once all examples are fitted.
 * O(trees × depth × set bits).
 */
export function trainBoostedTrees(
  examples: readonly Example[],
  { treeCount, rate }: Schedule,
  random: Random,
): BoostedTrees {
  const weightOf = (positive: boolean) =>
    examples.reduce((sum, each) => (each.positive === positive ? sum + each.weight : sum), 0);
  const prior = Math.log(weightOf(true) / weightOf(false));
  const fitted = prepare(examples, prior);
  const sums = new Float64Array(examples[0].bits.length * 64);
  const grow = (tree: Tree, node: number, members: readonly Fitted[]) => {
    const feature = 2 * node + 2 < NODES ? bestSplit(members, sums, random) : -1;
    tree.features[node] = feature;
    if (feature < 0) {
      tree.steps[node] = rate * newtonStep(members);
      for (const member of members) member.logOdds += tree.steps[node];
      return;
    }
    const sides: Fitted[][] = [[], []];
    for (const member of members) sides[Number(hasBit(member.bits, feature))].push(member);
    grow(tree, 2 * node + 1, sides[0]);
    grow(tree, 2 * node + 2, sides[1]);
  };
  const trees: Tree[] = [];
  while (trees.length < treeCount) {
    for (const each of fitted) each.residual = Number(each.positive) - sigmoid(each.logOdds);
    if (fitted.every(({ residual }) => Math.abs(residual) < CLOSE_ENOUGH)) break;
    const tree = { features: new Int32Array(NODES), steps: new Float64Array(NODES) };
    grow(tree, 0, fitted);
    trees.push(tree);
  }
  return { prior, trees };
}

/** The probability of the positive class, for the vector that starts at word `start`. */
export function predict({ prior, trees }: BoostedTrees, bits: Uint32Array, start = 0): number {
  let logOdds = prior;
  for (const { features, steps } of trees) {
    let node = 0;
    while (features[node] >= 0) node = 2 * node + (hasBit(bits, features[node], start) ? 2 : 1);
    logOdds += steps[node];
  }
  return sigmoid(logOdds);
}

const MAX_REMEMBERED = 2 ** 17;

/** `predict` for `count` vectors that lie end to end. Trees read few features, so most vectors look like an earlier one. */
export function predictAll(model: BoostedTrees, bits: Uint32Array, count: number): Float32Array {
  const width = bits.length / count;
  const read = new Uint32Array(width);
  for (const { features } of model.trees)
    for (const feature of features) if (feature >= 0) setBit(read, feature);
  const probabilities = new Float32Array(count);
  const latest = new Int32Array(Math.min(MAX_REMEMBERED, 2 ** Math.ceil(Math.log2(count)))).fill(-1);
  for (let vector = 0; vector < count; vector++) {
    const start = vector * width;
    let hash = 0;
    for (let word = 0; word < width; word++) {
      hash = Math.imul(hash ^ (bits[start + word] & read[word]), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const slot = hash & (latest.length - 1);
    const alike = latest[slot];
    let difference = Number(alike < 0);
    for (let word = 0; word < width && difference === 0; word++)
      difference = (bits[start + word] ^ bits[alike * width + word]) & read[word];
    if (difference !== 0) latest[slot] = vector;
    probabilities[vector] = difference === 0 ? probabilities[alike] : predict(model, bits, start);
  }
  return probabilities;
}
