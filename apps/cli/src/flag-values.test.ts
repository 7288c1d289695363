import { expect, test } from 'vitest';
import { encoding, separator, wholeNumber } from './flag-values';

test('separators and encodings go by their usual names', () => {
  expect(['tab', '\\t', 'Semicolon', 'space', ':'].map(separator)).toEqual(['\t', '\t', ';', ' ', ':']);
  expect(['UTF8', 'cp1252', 'latin2'].map(encoding)).toEqual(['utf-8', 'windows-1252', 'iso-8859-2']);
  for (const bad of ['', '"', '::', 'constructor']) expect(() => separator(bad)).toThrow('one character');
  expect(() => encoding('ebcdic')).toThrow('utf-8');
});

test('a whole number is written plainly, and within its range', () => {
  expect(['1', '9'].map(wholeNumber(1, 9))).toEqual([1, 9]);
  for (const bad of ['', '0', '10', '-1', '1e0', '2x'])
    expect(() => wholeNumber(1, 9)(bad)).toThrow('1 to 9');
});
