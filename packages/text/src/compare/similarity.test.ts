import fc from 'fast-check';
import { expect, it } from 'vitest';
import { charactersOf, mostSimilarity, overlap, similarity } from './similarity';

it('finds a text similar after a typo anywhere in it', () => {
  expect(['garden', 'gxrden', 'garen', 'ggarden', 'xxxxxx'].map((typo) => overlap(typo, 'garden'))).toEqual([
    1,
    5 / 6,
    5 / 6,
    6 / 7,
    0,
  ]);
});

it('measures similarity by shared characters, places and length', () => {
  const text = fc.string({ unit: fc.constantFrom(...'abAB1 '), maxLength: 8 });
  const property = fc.property(text, text, (a, b) => {
    const count = (within, character) =>
      [...within.toLowerCase()].filter((each) => each === character).length;
    const shared = [...'ab1 '].reduce((sum, each) => sum + Math.min(count(a, each), count(b, each)), 0);
    const aligned = [...a].filter((character, at) => character === b[at]).length;
    const length = Math.max(a.length, b.length);
    const points = 2 * (shared / length) ** 2 + aligned / length + Number(a.length === b.length);
    // A text has all four points against itself, which gives the discount for its length.
    const discount = similarity('z'.repeat(length), 'z'.repeat(length)) / 4;
    expect(similarity(a, b)).toBeCloseTo(a && b ? points * discount : 0);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(similarity('ab', 'ab')).toBeLessThan(similarity('abcdef', 'abcdef'));
});

it('bounds similarity from above by the characters that one text lacks', () => {
  const text = fc.string({ unit: fc.constantFrom(...'abAq1 é'), minLength: 1 });
  const property = fc.property(text, text, (a, b) => {
    expect(mostSimilarity(a, charactersOf(a), b, charactersOf(b))).toBeGreaterThanOrEqual(similarity(a, b));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(mostSimilarity('oak', charactersOf('oak'), 'elm', charactersOf('elm'))).toBe(
    similarity('oak', 'elm'),
  );
});
