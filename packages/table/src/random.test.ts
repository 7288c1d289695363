import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Random, sampleIndexes, seededRandom } from './random';

const draw = (random: Random, length = 5) => Array.from({ length }, random);

test('a stream depends on its seed and its path, and nothing else', () => {
  const stream = draw(seededRandom(1, 'trees', 2));
  expect(draw(seededRandom(1, 'trees', 2))).toEqual(stream);
  for (const other of [seededRandom(2, 'trees', 2), seededRandom(1, 'trees', 3), seededRandom(1, 'trees2')]) {
    expect(draw(other)).not.toEqual(stream);
  }
});

test('draws spread evenly over [0, 1)', () => {
  const counts = Array(10).fill(0);
  for (const number of draw(seededRandom(1), 50_000)) counts[Math.floor(number * 10)]++;
  expect(counts).toHaveLength(10);
  // Four standard deviations.
  for (const count of counts) expect(Math.abs(count - 5000)).toBeLessThan(270);
});

test('sampled indexes are the start of a Fisher–Yates shuffle', () => {
  const property = fc.property(fc.nat(40), fc.nat(50), fc.nat(), (length, count, seed) => {
    const random = seededRandom(seed);
    const all = Array.from({ length }, (_, index) => index);
    for (let index = 0; index < length; index++) {
      const other = index + Math.floor(random() * (length - index));
      [all[index], all[other]] = [all[other], all[index]];
    }
    expect(sampleIndexes(length, count, seededRandom(seed))).toEqual(all.slice(0, count));
  });
  fc.assert(property, { seed: 1 });
});
