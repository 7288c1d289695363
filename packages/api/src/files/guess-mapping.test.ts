import { expect, test } from 'vitest';
import { guessKey, guessMapping } from './guess-mapping';

const columns = ['Ref', 'Post code', 'Note', 'Note', 'Town'].map((header, id) => ({
  id,
  header,
  isKey: false,
  otherHeaders: header === 'Town' ? ['Place'] : [],
  uniqueShare: id === 0 ? 0.5 : 1,
}));

test.each([
  ['Note,Ref,Note', [2, 0, 3]],
  ['Place,POSTCODE', [4, 1]],
  ['Number,Post code,Note,Note,Town,Size', [0, 1, 2, 3, 4, 'new']],
  ['Size,Ref,Spare', ['new', 0, 'none']],
])('the columns %s go to %j', (headers, expected) => {
  expect(guessMapping(headers.split(','), { columns, leftOut: ['Spare'] })).toEqual(expected);
});

test('the key is the one last used, or else the first column that is nearly unique', () => {
  expect(guessKey(columns)).toEqual([1]);
  expect(guessKey(columns.map((column) => ({ ...column, isKey: column.header === 'Note' })))).toEqual([2, 3]);
});
