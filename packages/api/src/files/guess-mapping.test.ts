import { expect, test } from 'vitest';
import { guessMapping } from './guess-mapping';

const columns = ['Ref', 'Post code', 'Note', 'Note', 'Town'].map((header, id) => ({
  id,
  header,
  otherHeaders: header === 'Town' ? ['Place'] : [],
}));

test.each([
  ['Note,Ref,Note', [2, 0, 3]],
  ['Place,POSTCODE', [4, 1]],
  ['Number,Post code,Note,Note,Town,Size', [0, 1, 2, 3, 4, 'new']],
  ['Size,Ref,Spare', ['new', 0, 'none']],
])('the columns %s go to %j', (headers, expected) => {
  expect(guessMapping(headers.split(','), { columns, leftOut: ['Spare'] })).toEqual(expected);
});
