import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareValues, searchRows, sortRows } from './row-order';
import { tableFromRows } from './table-builder';

const value = fc.string({ unit: fc.constantFrom(...'aAbé019-. \0'), maxLength: 4 });
const cells = fc.array(fc.tuple(value, value), { maxLength: 30 });
/** A table, and some of its rows in any order. */
const selection = cells.chain((rows) => fc.tuple(fc.constant(rows), fc.shuffledSubarray([...rows.keys()])));
const columnsOf = (rows) => tableFromRows(['a', 'b'], rows).columns;

test('numbers come by size, then text as a person would file it', () => {
  const sorted = ['-10', '-2.5', '.5', '9', '10', '', 'apple', 'Banana', 'écru', 'item 9', 'item 10'];
  expect(sorted.toReversed().sort(compareValues)).toEqual(sorted);
});

test('the order is total, so that it does not depend on where values start', () => {
  const property = fc.property(fc.uniqueArray(value, { size: 'medium' }), (values) => {
    const sorted = values.toSorted(compareValues);
    expect(sorted.every((a, at) => sorted.slice(at + 1).every((b) => compareValues(a, b) < 0))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test('sorting by counting agrees with a plain stable sort', () => {
  const property = fc.property(selection, fc.boolean(), ([rows, chosen], descending) => {
    const expected = chosen.toSorted((a, b) => compareValues(rows[a][0], rows[b][0]) * (descending ? -1 : 1));
    expect([...sortRows(columnsOf(rows)[0], Uint32Array.from(chosen), descending)]).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test('searching the dictionaries agrees with reading every cell', () => {
  const property = fc.property(
    selection,
    fc.constantFrom('a', 'A', 'É', '.', '1 '),
    ([rows, chosen], text) => {
      const expected = chosen.filter((row) =>
        rows[row].some((cell) => cell.toUpperCase().includes(text.toUpperCase())),
      );
      expect([...searchRows(columnsOf(rows), Uint32Array.from(chosen), text)]).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1 });
});
