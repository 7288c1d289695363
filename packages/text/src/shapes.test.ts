import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formOf, shapeOf, visibleShapeOf } from './shapes';

it('gives texts one shape by their runs, and one form by their digits too', () => {
  const compare = (a, b) => [shapeOf(a) === shapeOf(b), formOf(a) === formOf(b)];
  expect(compare('Flat 12', 'Cabin 34')).toEqual([true, true]);
  expect(compare('Flat 12', 'Flat 123')).toEqual([true, false]);
  expect(compare('Flat 12', 'Flat 02')).toEqual([true, false]);
  expect(compare('Flat 12', 'Flat-12')).toEqual([false, false]);
});

it.each([
  ['Flat 12B', 'Aa 99A'],
  ['ÉCOLE  nº7', 'A  a9'],
  ['e\u0301te\u0301', 'a'],
  ['東京-٣', 'a-9'],
  ['1'.repeat(50), `${'9'.repeat(40)}…`],
])('%s has the shape %s', (cell, shape) => {
  expect(visibleShapeOf(cell)).toBe(shape);
});

it('gives the visible shape that a regular expression does', () => {
  const pieces = /([\p{Lu}\p{Lt}]\p{M}*)+|((?:[\p{Ll}\p{Lm}\p{Lo}]\p{M}*)+)|(\p{Nd})/gu;
  const unit = fc.constantFrom(...'aAǅʰ東𝐀\u0301😀9٣- \x01\x02');
  const property = fc.property(fc.string({ unit, maxLength: 80, size: 'max' }), (cell) => {
    const shape = cell.replace(pieces, (_, _capital, letters, digit) => (digit ? '9' : letters ? 'a' : 'A'));
    expect(visibleShapeOf(cell)).toBe(shape.length > 40 ? `${shape.slice(0, 40).toWellFormed()}…` : shape);
  });
  fc.assert(property, { seed: 1 });
});
