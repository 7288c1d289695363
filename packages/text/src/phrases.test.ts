import { expect, it } from 'vitest';
import { groupSays, quote } from './phrases';

it.each([
  ['', 'a blank'],
  [' ', 'a space'],
  ['  ', '2 spaces'],
  ['a\u00a0b\u001b\0', '“a<U+00A0>b<U+001B><U+0000>”'],
  ['😀'.repeat(41), `“${'😀'.repeat(40)}…”`],
])('quotes %j so that it can be seen', (text, quoted) => expect(quote(text)).toBe(quoted));

it('agrees in number, and groups digits', () => {
  expect(groupSays(1, 1, [['Code', 'a']], 'x')).toBe('1 of 1 row where Code is “a” says “x”');
  expect(
    groupSays(
      1200,
      1_000_000,
      [
        ['Code', 'a'],
        ['Zone', 'b'],
      ],
      'x',
    ),
  ).toBe('1,200 of 1,000,000 rows where Code is “a” and Zone is “b” say “x”');
});
