import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodePacked, encodeColumn } from './column-codec';
import { textsOf, valueAt, withWrites } from './table';
import { tableFromRows } from './table-builder';
import { MAX_LOOSE, Texts } from './texts';

const textsUpTo = (length) =>
  Array.from({ length }, (_, at) => (at === 300 ? '' : `${'é😀'.repeat(at % 7)}${at}`));
const linesOf = (texts) => Array.from({ length: texts.length }, (_, at) => texts.at(at)).join('\n');

test('reads as an array does, packed or not', () => {
  const lengths = fc.oneof(fc.nat(600), fc.integer({ min: MAX_LOOSE - 2, max: MAX_LOOSE + 600 }));
  const property = fc.property(lengths, fc.integer({ min: 100, max: 700 }), (length, batch) => {
    const values = textsUpTo(length);
    const texts = new Texts();
    for (let first = 0; first < length; first += batch) {
      for (const value of values.slice(first, first + batch)) texts.add(value);
      texts.settle(first);
    }
    const { text, ends } = texts.joined();
    const copy = texts.copy();
    expect(copy.add('more')).toBe(length);
    expect(linesOf(copy)).toBe([...values, 'more'].join('\n'));
    for (const each of [Texts.split(text, ends), texts]) {
      for (const value of ['', '1', 'absent', ...values.slice(-300, -298), ...values.slice(-1)])
        expect(each.indexOf(value)).toBe(values.indexOf(value));
      expect(linesOf(each)).toBe(linesOf(values));
      expect(linesOf(each.toArray())).toBe(linesOf(values));
      expect(linesOf(each)).toBe(linesOf(values));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 8, examples: [[MAX_LOOSE + 256, 256]] });
});

test('a packed column is stored and written to as a plain one is', () => {
  const values = textsUpTo(MAX_LOOSE + 300);
  const rows = values.map((value) => [value]);
  const [packed] = tableFromRows(['A'], rows).columns;
  const plain = { values, codes: packed.codes };
  const writes = [values[5], 'new', 'new'].map((value, row) => ({ row, value }));
  const written = withWrites(packed, writes);

  expect(packed.packed).toBeDefined();
  expect([0, 2, 3, 300].map((row) => valueAt(written, row))).toEqual([values[5], 'new', values[3], '']);
  expect(Buffer.compare(encodeColumn(written), encodeColumn(withWrites(plain, writes)))).toBe(0);
  expect(linesOf(decodePacked(encodeColumn(packed)).texts)).toBe(linesOf(values));
  expect(linesOf(decodePacked(encodeColumn(packed)).texts.toArray())).toBe(linesOf(values));
  expect(textsOf({ ...packed, values: ['other'] }).at(0)).toBe('other');
});
