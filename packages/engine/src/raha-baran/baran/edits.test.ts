import { applySplices, diff } from '@emend/text';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { applyRewrites, asRewrites } from './rewrites';

const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '$', '😀', '😁') });

it('finds edits that lead from one text to the other, and splits no character', () => {
  const property = fc.property(text, text, (before, after) => {
    const edits = diff(before, after);
    const characters = [...before];
    for (const { at, removed, inserted } of edits.toReversed()) {
      expect(characters.splice(at, [...removed].length, inserted).join('')).toBe(removed);
      expect(inserted.isWellFormed()).toBe(true);
    }
    expect([characters.join(''), applySplices(before, edits)]).toEqual([after, after]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 300 });
});

it('keeps the longest common run, but does not align very long stretches', () => {
  expect(diff('(0113) 496', '0113-496')).toEqual([
    { at: 0, removed: '(', inserted: '' },
    { at: 5, removed: ') ', inserted: '-' },
  ]);
  expect(diff(`a${'x'.repeat(600)}a`, `b${'x'.repeat(600)}b`)).toHaveLength(1);
});

it.each([
  ['5 kg', '5', '1200 kg', '1200'],
  ['5', '£5', '1200', '£1200'],
  ['1,5', '1.5', '1200,25', '1200.25'],
  ['1 Mill Rd.', '1 Mill Road', '20 Long Rd.', '20 Long Road'],
  ['To Mr Ash', 'To Mr. Ash', 'Dear Mr Birch', 'Dear Mr. Birch'],
  ['2 USD net', '2 $& net', '30 USD', '30 $&'],
])('carries the change from %j to %j over to %j', (before, after, other, expected) => {
  expect(applyRewrites(other, asRewrites(before, after, diff(before, after)))).toBe(expected);
});

it.each([
  ['', 'York'],
  ['?', 'York'],
])('makes no rewrite of %j to %j', (before, after) => {
  expect(asRewrites(before, after, diff(before, after))).toBeUndefined();
});
