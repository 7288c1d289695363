import { expect, test } from 'vitest';
import { fitBlock, readBlock } from './pasted-block';

test.each([
  ['Ely', [['Ely']]],
  [' a, b \r\n', [[' a, b ']]],
  ['\r\n', [['']]],
  [
    'a\t\r\n\tb\r\n',
    [
      ['a', ''],
      ['', 'b'],
    ],
  ],
  ['a\n\nb\rc\n\n', [['a'], [''], ['b'], ['c'], ['']]],
  ['"two\nlines"\t"a\t""b"""', [['two\nlines', 'a\t"b"']]],
  ['"5"" pipe"', [['5" pipe']]],
  ['"Big" Al\t5" pipe\t"said"\n"open', [['"Big" Al', '5" pipe', '"said"'], ['"open']]],
])('the copy %j is read as its cells', (text, rows) => {
  expect(readBlock(text)).toEqual(rows);
});

test('one value fills the selection, and a block must fit from its first cell on', () => {
  const selection = { top: 1, bottom: 2, left: 1, right: 1 };
  const fit = (text, rows = 3) => fitBlock(readBlock(text), selection, { rows, columns: 3 });
  expect(fit('a')).toEqual({ width: 1, values: [['a'], ['a']] });
  expect(fit('a\tb')).toEqual({ width: 2, values: [['a', 'b']] });
  expect(fit('a\nb\nc').refusal).toContain('has 3 rows, and from here there is room for 2 rows');
  expect(fit('a\nb\tc\td').refusal).toContain('has 3 columns, and from here there is room for 2 columns');
  expect(fit('a\n'.repeat(10_001), 20_000).refusal).toContain('at most 10,000 cells');
});
