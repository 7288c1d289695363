import fc from 'fast-check';
import { expect, it } from 'vitest';
import { errorsLeft, sampleSizeFor, wrongShareBound } from './sampling';

const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const upTo = (last) => Array.from({ length: last + 1 }, (_, at) => at);
const chanceOf = (size, errors, sampled, found) =>
  found.reduce((sum, k) => sum + choose(errors, k) * choose(size - errors, sampled - k), 0) /
  choose(size, sampled);
const anySample = fc
  .tuple(fc.nat(60), fc.nat(60), fc.nat(60))
  .map((three) => three.sort((a, b) => a - b))
  .map(([wrong, sampled, size]) => ({ size: size + 1, sampled: sampled + 1, wrong }));

it('keeps exactly the counts of errors that the sample does not rule out', () => {
  fc.assert(
    fc.property(anySample, (sample) => {
      const { size, sampled, wrong } = sample;
      // A count whose chance is the risk itself may fall on either side.
      const ends = (found, risk, end) =>
        [-1e-9, 1e-9].map((nudge) =>
          upTo(size)
            .filter((errors) => chanceOf(size, errors, sampled, found) > risk + nudge)
            .at(end),
        );
      const { low, high, estimate } = errorsLeft(sample);
      expect(ends(upTo(wrong), 0.025, -1)).toContain(high);
      expect(ends(upTo(sampled).slice(wrong), 0.025, 0)).toContain(low);
      expect(ends(upTo(wrong), 0.05, -1)).toContain(Math.round(wrongShareBound(sample) * size));
      expect(low <= estimate && estimate <= high).toBe(true);
    }),
    { seed: 1 },
  );
});

it('covers the truth at least 95% of the time, however rare the errors', () => {
  const [size, sampled] = [200, 25];
  const intervals = upTo(sampled).map((wrong) => errorsLeft({ size, sampled, wrong }));
  for (const errors of upTo(size)) {
    const covering = upTo(sampled).filter(
      (wrong) => intervals[wrong].low <= errors && errors <= intervals[wrong].high,
    );
    expect(chanceOf(size, errors, sampled, covering)).toBeGreaterThanOrEqual(0.95);
  }
});

it('knows nothing before an audit, and everything after a full one', () => {
  expect(errorsLeft({ size: 100, sampled: 0, wrong: 0 })).toBeNull();
  expect(errorsLeft({ size: 100, sampled: 100, wrong: 7 })).toEqual({ estimate: 7, low: 7, high: 7 });
  expect(wrongShareBound({ size: 100, sampled: 0, wrong: 0 })).toBe(1);
});

it('puts an endless pattern under 5% after 59 cells with no fault', () => {
  expect(wrongShareBound({ size: Infinity, sampled: 59, wrong: 0 })).toBeCloseTo(1 - 0.05 ** (1 / 59), 8);
  expect(sampleSizeFor({ size: Infinity, bound: 0.05 })).toBe(59);
  expect(sampleSizeFor({ size: Infinity, bound: 0.05, wrong: 1 })).toBe(93);
  expect(sampleSizeFor({ size: Infinity, bound: 0 })).toBeNull();
});

it('asks for the smallest sample of a finite pattern that gives the bound', () => {
  fc.assert(
    fc.property(fc.nat(80), fc.constantFrom(0, 0.05, 0.2), fc.nat(3), (size, bound, wrong) => {
      const enough = upTo(size).find(
        (sampled) => sampled >= wrong && wrongShareBound({ size, sampled, wrong }) <= bound,
      );
      expect(sampleSizeFor({ size, bound, wrong })).toBe(enough ?? null);
    }),
    { seed: 1 },
  );
});

it('refuses an impossible sample', () => {
  expect(() => errorsLeft({ size: 5, sampled: 6, wrong: 0 })).toThrow('0 wrong among 6 cells drawn from 5');
  expect(() => wrongShareBound({ size: 9, sampled: 2, wrong: 3 })).toThrow(RangeError);
});
