import { expect, test } from 'vitest';
import { visiblePieces } from './visible-text';

test.each([
  ['Old Town', 'Old Town'],
  [' Hull  ', '·Hull··'],
  ['Old  Town', 'Old··Town'],
  ['Hull\u00a0', 'Hull°'],
  ['a\tb\r\nc', 'a→b←↵c'],
  ['a\0b\u202ec\u{e0001}', 'aU+0000bU+202EcU+E0001'],
])('%j shows as %s', (value, shown) => {
  expect(
    visiblePieces(value)
      .map(({ text }) => text)
      .join(''),
  ).toBe(shown);
});
