import { expect, it } from 'vitest';
import { expertise, quality, shareOfValidatedWork } from './scores';

it("gives Equation 1's example, and nothing without validated work", () => {
  expect(shareOfValidatedWork(2, 4)).toBe(0.5);
  expect(shareOfValidatedWork(0, 0)).toBeNull();
});

it('starts expertise at Beta(3.5, 1), and lets verdicts outweigh a declaration', () => {
  expect(expertise({ correct: 0, judged: 0 }, false)).toBe(3.5 / 4.5);
  expect(expertise({ correct: 0, judged: 0 }, true)).toBe(7.5 / 8.5);
  expect(expertise({ correct: 5, judged: 6 }, false)).toBe(8.5 / 10.5);
  expect(expertise({ correct: 0, judged: 2 }, true)).toBeLessThan(3.5 / 4.5);
});

it('shows no quality without verdicts', () => {
  expect(quality({ correct: 0, judged: 0 })).toBeNull();
});

it('ends the interval at the shares that lie 1.96 standard errors from the evidence', () => {
  const { share, low, high } = quality({ correct: 8, judged: 10 });
  const errorsFrom = (p) => (share - p) / Math.sqrt((p * (1 - p)) / 10);
  expect(share).toBe(0.8);
  expect(errorsFrom(low)).toBeCloseTo(1.96, 3);
  expect(errorsFrom(high)).toBeCloseTo(-1.96, 3);
  expect(quality({ correct: 3, judged: 3 })).toEqual({ share: 1, low: expect.closeTo(0.4385, 4), high: 1 });
  expect(quality({ correct: 0, judged: 3 })).toEqual({ share: 0, low: 0, high: expect.closeTo(0.5615, 4) });
});
