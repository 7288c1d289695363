import { expect, test } from 'vitest';
import { leadersOf } from './column-order';

test.each([
  [[1, 2, 3, 4], []],
  [[3, 1, 2, 4], [3]],
  [
    [1, 3, 2, 4],
    [1, 3],
  ],
  [
    [2, 3, 4, 1],
    [2, 3, 4],
  ],
])('the order %j needs %j put first', (after, leaders) => {
  expect(leadersOf([1, 2, 3, 4], after)).toEqual(leaders);
});
