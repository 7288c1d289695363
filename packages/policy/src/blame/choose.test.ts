import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chooseToValidate } from './choose';
import { chanceOfRight } from './model';
import { everyWorld, seeded, set } from './testing/exact';

const pool = (factors, cells = 1, confidence = 0.9) => ({ factors, cells, confidence });
const choose = (strategy, budget, pools, evidence = [], rest = {}) =>
  chooseToValidate({ strategy, budget, pools, evidence, random: seeded(1), ...rest });
const anyFactors = fc.subarray([0, 1, 2, 3]);

describe('Scenario 2', () => {
  const [zipToCity, cityToZip, repairer] = [1, 2, 3];
  const tb1Zip = [cityToZip, repairer];
  const tb3City = [zipToCity, repairer];
  const tb5City = [zipToCity, cityToZip, repairer];

  it("broad first offers tb5's City", () => {
    expect(choose('broad', 1, [pool(tb1Zip), pool(tb3City), pool(tb5City)])).toEqual([2]);
  });

  it("isolate offers tb1's Zip once tb5's and tb3's are accepted", () => {
    const pools = [pool([zipToCity], 4), pool([cityToZip], 3), pool(tb1Zip)];
    for (let seed = 0; seed < 20; seed++) {
      expect(
        choose('isolate', 1, pools, [set(tb5City, 1), set(tb3City, 1)], { random: seeded(seed) }),
      ).toEqual([2]);
    }
  });
});

it.each(['broad', 'isolate', 'doubtful', 'audit'])(
  '%s fills the budget, and overdraws no pool',
  (strategy) => {
    const anyPools = fc.array(fc.tuple(anyFactors, fc.nat(3)), { maxLength: 5 });
    fc.assert(
      fc.property(anyPools, fc.nat(10), (shapes, budget) => {
        const pools = shapes.map((shape) => pool(...shape));
        const chosen = choose(strategy, budget, pools, [set([0, 1], 1, 2)]);
        expect(chosen).toHaveLength(
          Math.min(
            budget,
            pools.reduce((sum, { cells }) => sum + cells, 0),
          ),
        );
        for (const at of chosen)
          expect(chosen.filter((one) => one === at).length).toBeLessThanOrEqual(pools[at].cells);
      }),
      { seed: 1 },
    );
  },
);

it('broad moves on to the factors that have no verdict', () => {
  const pools = [pool([1, 2, 3], 9), pool([4, 5], 9), pool([1, 2], 9)];
  expect(choose('broad', 2, pools)).toEqual([0, 1]);
  expect(choose('broad', 1, pools, [set([1, 2], 5)])).toEqual([1]);
});

describe('isolate', () => {
  const entropy = (p) => -p * Math.log2(p) - (1 - p) * Math.log2(1 - p);

  it('asks nearly what says most about the next culprit, by exact enumeration', () => {
    const anyEvidence = fc.array(fc.tuple(anyFactors, fc.nat(4), fc.nat(4)), { maxLength: 4 });
    fc.assert(
      fc.property(anyEvidence, fc.array(anyFactors, { minLength: 2, maxLength: 6 }), (sets, questions) => {
        const evidence = sets.map((one) => set(...one));
        const exact = everyWorld(4, evidence);
        const asked = [
          ...new Set([
            ...sets.flatMap(([factors, right, wrong]) => (right + wrong > 0 ? factors : [])),
            ...questions.flat(),
          ]),
        ];
        const chanceIn = (factors) => exact(({ isFaulty }) => factors.some(isFaulty));
        // Sampling may put a chance that is close to being settled on either side.
        fc.pre([...asked.map((one) => [one]), ...questions].every((factors) => chanceIn(factors) < 0.9));
        const oddsOf = (factors) => factors.reduce((sum, one) => sum + 1 / (1 / chanceIn([one]) - 1), 0);
        const [ifFaulty, ifSound] = [chanceOfRight(0, 1), chanceOfRight(0, 0)];
        const bits = questions.map((factors) => {
          const share = oddsOf(factors) / (0.05 + oddsOf(asked));
          const noise = share * entropy(ifFaulty) + (1 - share) * entropy(ifSound);
          return entropy(share * ifFaulty + (1 - share) * ifSound) - noise;
        });
        const [chosen] = choose(
          'isolate',
          1,
          questions.map((factors) => pool(factors)),
          evidence,
        );
        expect(bits[chosen]).toBeGreaterThan(Math.max(...bits) - 0.05);
      }),
      { seed: 1 },
    );
  });

  it('follows up a lead, and moves on once it is settled, or can be taken no further', () => {
    const pools = [pool([1], 9), pool([2, 3, 4], 9), pool([5, 6], 9), pool([7], 9)];
    expect(choose('isolate', 1, pools, [set([1], 0, 2)])).toEqual([0]);
    expect(choose('isolate', 1, pools, [set([1], 0, 9)])).toEqual([1]);
    expect(choose('isolate', 1, pools, [set([5, 6], 0, 9)])).toEqual([1]);
  });

  it('parts two suspects, and asks about both in a batch', () => {
    const pools = [pool([1, 2], 99), pool([1], 99), pool([2], 99), pool([3], 99)];
    const batch = choose('isolate', 4, pools, [set([1, 2], 1, 9), set([3], 20)]);
    expect(batch.sort()).toEqual([1, 1, 2, 2]);
  });

  it('looks at one suspect in trusted company, and in varied company', () => {
    const pools = [pool([1, 2], 9), pool([1, 3], 9), pool([1, 4], 9), pool([2], 9)];
    const evidence = [set([2], 1, 9), set([3, 4], 20)];
    expect(choose('isolate', 4, pools, evidence, { suspect: 1 }).sort()).toEqual([1, 1, 2, 2]);
    expect(choose('isolate', 99, pools, evidence, { suspect: 1 })).toHaveLength(27);
    expect(choose('isolate', 4, pools, evidence, { suspect: 5 })).toEqual([]);
  });
});

it('doubtful takes the least confident cells first', () => {
  expect(choose('doubtful', 3, [pool([], 5, 0.9), pool([], 2, 0.4), pool([], 5, 0.6)])).toEqual([1, 1, 2]);
});

it('audit gives every cell the same chance, in every place of the batch', () => {
  const pools = [pool([], 1), pool([1], 0), pool([1], 3), pool([2], 6)];
  const random = seeded(1);
  const batches = Array.from({ length: 5000 }, () => choose('audit', 3, pools, [], { random }));
  for (const place of [0, 1, 2]) {
    const shares = pools.map(
      (_, at) => batches.filter((batch) => batch[place] === at).length / batches.length,
    );
    for (const [at, { cells }] of pools.entries())
      expect(Math.abs(shares[at] - cells / 10)).toBeLessThan(0.025);
  }
});
