import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeCells, decodePacked, encodeColumn } from './column-codec';
import { tableFromRows } from './table-builder';

const columnOf = (values: string[]) =>
  tableFromRows(
    ['x'],
    values.map((value) => [value]),
  ).columns[0];

function decodeColumn(encoded) {
  const { texts, codes } = decodePacked(encoded);
  return { values: texts.toArray(), codes };
}

test('any column comes back, from bytes at any offset', () => {
  const value = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('', '\0', '\uFEFFa', '😀'));
  const property = fc.property(fc.array(value), fc.nat(7), (values, offset) => {
    const column = columnOf(values);
    const stored = Buffer.concat([Buffer.alloc(offset), encodeColumn(column)]).subarray(offset);
    expect(decodeColumn(stored)).toEqual(column);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

const wordsOf = (words) => Buffer.from(Uint32Array.from(words).buffer);

test('the stored format stays as it is', () => {
  expect(Buffer.from(encodeColumn(columnOf(['é', 'ab', 'é'])))).toEqual(
    Buffer.concat([wordsOf([2, 3, 2, 0, 1, 0, 0, 2, 4]), Buffer.from('éab')]),
  );
});

const readerOf = (encoded) => async (spans) =>
  new Uint8Array(Buffer.concat(spans.map(({ start, length }) => encoded.subarray(start, start + length))));

test('any column of format 1 opens, though only whole', async () => {
  const property = fc.asyncProperty(fc.uniqueArray(fc.string({ unit: 'binary' })), async (values) => {
    const ends = values.map((_, code) => values.slice(0, code + 1).join('').length);
    const head = wordsOf([1, values.length, values.length, ...values.keys(), ...ends]);
    const encoded = Buffer.concat([head, Buffer.from(values.join(''))]);
    expect(decodeColumn(encoded)).toEqual(columnOf(values));
    expect(await decodeCells(readerOf(encoded), [0])).toBeUndefined();
  });
  await fc.assert(property, { seed: 1 });
});

test('any few cells come back from their own bytes', async () => {
  const values = fc.array(fc.string({ unit: 'binary' }));
  const property = fc.asyncProperty(values, fc.array(fc.nat(12)), async (values, rows) => {
    const cells = await decodeCells(readerOf(encodeColumn(columnOf(values))), rows);
    expect(cells).toEqual(rows.map((row) => values[row] ?? ''));
  });
  await fc.assert(property, { seed: 1 });
});

test('codes in shared memory are not copied', () => {
  const bytes = encodeColumn(columnOf(['a', 'b']));
  const encoded = new Uint8Array(new SharedArrayBuffer(bytes.length));
  encoded.set(bytes);
  const { codes, values } = decodeColumn(encoded);
  expect(codes.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(codes.buffer).toBe(encoded.buffer);
  expect(values).toEqual(['a', 'b']);
});

test('halves of a surrogate pair in neighbouring values do not join', () => {
  expect(decodeColumn(encodeColumn(columnOf(['a\uD83D', '\uDE00b']))).values).toEqual(['a\uFFFD', '\uFFFDb']);
});

test('a newer format is refused', () => {
  const encoded = encodeColumn(columnOf(['a']));
  encoded[0] = 3;
  expect(() => decodeColumn(encoded)).toThrow('format 3');
});
