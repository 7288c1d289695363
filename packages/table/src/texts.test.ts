import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodePacked, encodeColumn } from './column-codec';
import { keepRows, textsOf, valueAt, withWrites } from './table';
import { tableFromRows } from './table-builder';
import { TextBytes } from './text-bytes';
import { MAX_LOOSE, Texts } from './texts';

const textsUpTo = (length) =>
  Array.from({ length }, (_, at) => (at === 300 ? '' : `${'é😀'.repeat(at % 7)}${at}`));
const linesOf = (texts) => Array.from({ length: texts.length }, (_, at) => texts.at(at)).join('\n');

const ODD = ['\uFEFFa', '\0', 'a\ud83d', '\ude00b', 'a\uFFFD', '퀀', 'abc', 'abcd', 'abcde'];

test.each([0, 600, MAX_LOOSE + 1])('%i texts and a few more read as an array does', (length) => {
  const values = [...textsUpTo(length), ...ODD];
  const original = Texts.from([TextBytes.of(values)]);
  const texts = original.copy();
  for (const added of ['more', 'é\ud800']) expect(texts.add(added)).toBe(values.push(added) - 1);
  expect(original.length).toBe(values.length - 2);
  const sought = ['', '1', 'absent', 'ab', 'a\ud83e', ...values.slice(-14)];
  const codes = sought.map((value) => values.indexOf(value));
  for (const each of [texts, Texts.from(texts.parts())]) {
    expect(sought.map((value) => each.indexOf(value))).toEqual(codes);
    expect(sought.map((value) => each.codeOf(value))).toEqual(codes);
    expect([...each.codesOf(new Texts(sought))]).toEqual(codes);
    expect(each.codesOf(texts).every((code, place) => code === place)).toBe(true);
    const { view, starts } = TextBytes.of(sought);
    const equals = (code) => sought.map((_, at) => each.equalsBytes(code, view, starts[at], starts[at + 1]));
    for (const code of codes)
      if (code >= 0) expect(equals(code)).toEqual(codes.map((other) => other === code));
    expect(linesOf(each) === values.join('\n')).toBe(true);
    expect(each.toArray().join('\n') === values.join('\n')).toBe(true);
    const backwards = Uint32Array.from(values.keys()).reverse();
    expect(linesOf(each.pick(backwards)) === values.toReversed().join('\n')).toBe(true);
  }
});

test('well-formed texts are the bytes that Node makes of them', () => {
  const property = fc.property(fc.array(fc.string({ unit: 'binary' })), (values) => {
    expect(TextBytes.of(values).bytes.equals(Buffer.from(values.join('')))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test('an index that two threads fill at once is the same as one filled once', () => {
  const texts = TextBytes.of(textsUpTo(3000));
  const { index } = texts;
  index.fill(texts, 3000);
  const once = index.words.slice();
  index.count = 100;
  index.fill(texts, 3000);
  expect(index.words).toEqual(once);
});

test('writing to a long column, and keeping all its rows, copy none of its bytes', () => {
  const rows = textsUpTo(MAX_LOOSE + 1).map((value) => [value]);
  const [column] = tableFromRows(['A'], rows).columns;
  const writes = ['a', 'b', 'c', 'd', 'e', rows[9][0]].map((value, row) => ({ row, value }));
  const written = withWrites(column, writes);
  expect(written.codes[5]).toBe(9);
  for (const other of [written, keepRows(column, [...rows.keys()])])
    expect(textsOf(other).parts()[0] === textsOf(column).parts()[0]).toBe(true);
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
  expect(decodePacked(encodeColumn(written)).texts.at(values.length)).toBe('new');
  expect(textsOf({ ...packed, values: ['other'] }).at(0)).toBe('other');
});
