import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodePacked, encodeColumn } from './column-codec';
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

test('the stored format stays as it is', () => {
  expect(Buffer.from(encodeColumn(columnOf(['é', 'ab', 'é']))).toString('hex')).toBe(
    [
      '01000000',
      '03000000',
      '02000000',
      '00000000',
      '01000000',
      '00000000',
      '01000000',
      '03000000',
      'c3a96162',
    ].join(''),
  );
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
  encoded[0] = 2;
  expect(() => decodeColumn(encoded)).toThrow('format 2');
});
