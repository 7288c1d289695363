import fc from 'fast-check';
import { expect, it } from 'vitest';
import { blame } from './blame';
import { everyWorld, seeded, set } from './testing/exact';

const ranked = (...evidence) => blame(evidence, seeded(1));
const convicted = (...evidence) =>
  ranked(...evidence)
    .filter(({ probability }) => probability > 0.5)
    .map(({ factor }) => factor)
    .sort();

it('agrees with exact enumeration', () => {
  const anySet = fc.tuple(fc.subarray([0, 1, 2, 3, 4], { minLength: 1 }), fc.nat(8), fc.nat(8), fc.nat(1));
  const errors = [];
  fc.assert(
    fc.property(fc.array(anySet, { maxLength: 6 }), (sets) => {
      const evidence = sets.map((one) => set(...one));
      const exact = everyWorld(5, evidence);
      for (const { factor, probability, twins, groupProbability } of ranked(...evidence)) {
        errors.push(Math.abs(probability - exact(({ isFaulty }) => isFaulty(factor))));
        errors.push(Math.abs(groupProbability - exact(({ isFaulty }) => [factor, ...twins].some(isFaulty))));
      }
    }),
    { seed: 1, numRuns: 100 },
  );

  expect(Math.max(...errors)).toBeLessThan(0.05);
  expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(0.01);
});

it("ranks City → Zip first after Jen's three verdicts in Scenario 2", () => {
  const [zipToCity, repairer, cityToZip] = [1, 2, 3];
  const [first, second] = ranked(
    set([zipToCity, cityToZip, repairer], 1),
    set([zipToCity, repairer], 1),
    set([cityToZip, repairer], 0, 1),
  );
  expect(first).toMatchObject({ factor: cityToZip, tally: { correct: 1, judged: 2 } });
  expect(first.probability).toBeGreaterThan(2 * second.probability);
});

it('clears the company of a faulty factor, and shows why', () => {
  const [culprit, next] = ranked(
    set([7, 1], 4, 36, 100),
    set([1], 20, 1, 5),
    set([7, 2], 1, 9),
    set([2], 30),
  );
  expect(culprit).toMatchObject({ factor: 7, withoutSuspects: { correct: 5, judged: 50 } });
  expect(culprit.probability).toBeGreaterThan(0.99);
  expect(next.probability).toBeLessThan(0.01);
  expect(ranked(set([7, 1], 4, 36, 100), set([1], 20, 1, 5))[1]).toMatchObject({
    factor: 1,
    tally: { correct: 24, judged: 61 },
    withSuspects: { correct: 4, judged: 40 },
    withoutSuspects: { correct: 20, judged: 21 },
    unjudged: 105,
  });
});

it('finds several culprits, mild ones too, or none', () => {
  expect(convicted(set([1, 9], 2, 18), set([2, 9], 120, 80), set([3, 9], 190, 10))).toEqual([1, 2]);
  expect(convicted(set([1, 9], 19, 1), set([2, 9], 180, 20))).toEqual([]);
  expect(ranked()).toEqual([]);
});

it('stays sure of itself with very many verdicts', () => {
  const [first, second] = ranked(set([1, 9], 4000, 16_000), set([2, 9], 28_000, 2000));
  expect([first.factor, first.probability, second.probability]).toEqual([1, 1, expect.closeTo(0, 6)]);
});

it('groups factors that always occur together', () => {
  const [a, b, c] = ranked(set([5, 6, 1], 4, 16), set([1], 20), set([5], 0, 0, 0));
  expect([a.twins, b.twins, c.twins]).toEqual([[6], [5], []]);
  expect(a.probability).toBe(b.probability);
  expect(a.probability).toBeCloseTo(0.5, 1);
  expect(a.groupProbability).toBeGreaterThan(0.99);
  expect(a.withSuspects.judged).toBe(0);
});

it('does not call them twins while an unjudged repair could part them', () => {
  const [a, b] = ranked(set([5, 6], 4, 16), set([5], 0, 0, 1));
  expect([a.twins, b.twins]).toEqual([[], []]);
  expect(Math.abs(a.probability - b.probability)).toBeLessThan(0.1);
});
