import { seededRandom } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { predict, predictAll, trainBoostedTrees } from './boosted-trees';

const FEATURES = [0, 1, 2, 3, 4, 5];
const sum = (items, term) => items.reduce((total, item) => total + term(item), 0);
const sigmoid = (logOdds) => 1 / (1 + Math.exp(-logOdds));

/** Gradient boosting as a textbook gives it. Returns each example's probability. */
function slowBoosting(examples, treeCount, rate) {
  const prior = Math.log(
    sum(examples, (each) => each.weight * each.positive) /
      sum(examples, (each) => each.weight * !each.positive),
  );
  const all = examples.map((example) => ({ ...example, logOdds: prior }));
  const error = (group) => {
    const mean = sum(group, (each) => each.weight * each.residual) / sum(group, (each) => each.weight);
    return sum(group, (each) => each.weight * (each.residual - mean) ** 2);
  };
  const leaves = (group, depth) => {
    if (depth === 0 || new Set(group.map(({ positive }) => positive)).size === 1) return [group];
    const [best] = FEATURES.map((feature) =>
      [true, false].map((side) => group.filter(({ bits }) => hasBit(bits, feature) === side)),
    )
      .filter((sides) => sides.every((side) => side.length > 0))
      .sort((a, b) => sum(a, error) - sum(b, error));
    return best ? best.flatMap((side) => leaves(side, depth - 1)) : [group];
  };
  for (let tree = 0; tree < treeCount; tree++) {
    for (const each of all) each.residual = each.positive - sigmoid(each.logOdds);
    for (const leaf of leaves(all, 3)) {
      const curvature = sum(leaf, ({ weight, logOdds }) => weight * sigmoid(logOdds) * sigmoid(-logOdds));
      const step = sum(leaf, (each) => each.weight * each.residual) / curvature;
      for (const each of leaf) each.logOdds += rate * step;
    }
  }
  return all.map(({ logOdds }) => sigmoid(logOdds));
}

it('fits what plain gradient boosting fits', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = seededRandom(seed);
    const examples = Array.from({ length: 40 }, (_, index) => ({
      bits: Uint32Array.of(random() * 64),
      positive: index % 3 === 0,
      weight: 1 + random(),
    }));
    const model = trainBoostedTrees(examples, { treeCount: 8, rate: 0.1 }, random);
    expect(examples.map(({ bits }) => predict(model, bits))).toEqual(
      slowBoosting(examples, 8, 0.1).map((each) => expect.closeTo(each, 6)),
    );
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 });
});

it('gives equally good features a say each', () => {
  const examples = [0b11, 0b00].map((word) => ({
    bits: Uint32Array.of(word),
    positive: word > 0,
    weight: 1,
  }));
  const model = trainBoostedTrees(examples, { treeCount: 100, rate: 0.1 }, seededRandom(1));
  const [neither, first, second, both] = [0, 1, 2, 3].map((word) => predict(model, Uint32Array.of(word)));
  expect(neither).toBeLessThan(Math.min(0.05, first, second));
  expect(both).toBeGreaterThan(Math.max(0.95, first, second));
});

it('predicts many vectors as it would each', () => {
  const random = seededRandom(3);
  const bits = Uint32Array.from({ length: 2 * 500 }, () => random() * 2 ** 32);
  const vectors = Array.from({ length: 500 }, (_, vector) => bits.subarray(2 * vector, 2 * vector + 2));
  const examples = vectors.slice(0, 30).map((each) => ({ bits: each, positive: random() < 0.5, weight: 1 }));
  for (const treeCount of [1, 20]) {
    const model = trainBoostedTrees(examples, { treeCount, rate: 0.1 }, random);
    expect(predictAll(model, bits, 500)).toEqual(Float32Array.from(vectors, (each) => predict(model, each)));
  }
});
