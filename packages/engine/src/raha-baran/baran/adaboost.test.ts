import { seededRandom } from '@emend/table';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { margin, trainAdaBoost } from './adaboost';

it('takes in each round the stump that trying every threshold would', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = seededRandom(seed);
    const instances = Array.from({ length: 25 }, (_, index) => ({
      features: [0, 1, 2].map(() => Math.max(0, Math.floor(random() * 8) - 3) / 4),
      positive: index % 4 === 0,
      weight: 1 + random(),
    }));
    const stumps = trainAdaBoost(instances, random);
    expect(stumps.length).toBeGreaterThan(10);
    stumps.slice(0, 10).forEach((stump, round) => {
      const weights = instances.map(
        ({ features, positive, weight }) =>
          weight * Math.exp((positive ? -1 : 1) * margin(stumps.slice(0, round), features)),
      );
      const total = weights.reduce((sum, weight) => sum + weight);
      const sides = ({ feature, threshold }) =>
        [false, true].map((above) =>
          [true, false].map((sign) =>
            instances.reduce(
              (sum, { features, positive }, index) =>
                features[feature] > threshold === above && positive === sign
                  ? sum + weights[index] / total
                  : sum,
              0,
            ),
          ),
        );
      const loss = (split) => sides(split).reduce((sum, [pro, contra]) => sum + Math.sqrt(pro * contra), 0);
      const splits = [0, 1, 2].flatMap((feature) =>
        [0.1, 0.4, 0.6, 0.9].map((threshold) => ({ feature, threshold })),
      );
      expect(loss(stump)).toBeCloseTo(Math.min(...splits.map(loss)), 3);
      const votes = sides(stump).map(([pro, contra]) =>
        expect.closeTo(Math.log((pro + 0.01) / (contra + 0.01)) / 2, 6),
      );
      expect([stump.below, stump.above]).toEqual(votes);
    });
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 });
});

it('has no opinion without instances', () => expect(margin(trainAdaBoost([], seededRandom(1)), [1])).toBe(0));
