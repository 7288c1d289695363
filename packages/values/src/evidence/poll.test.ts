import { expect, test } from 'vitest';
import { Poll } from './poll';

const [FIRST, SECOND, THIRD] = [1, 2, 4];
const even = () => new Poll(() => [1, 1]);

test('falls back on convention, and doubts as much as it does', () => {
  expect(new Poll(() => [1, 3]).settle('a')).toEqual({ option: 1, doubt: expect.closeTo(0.25) });
});

test('is settled by a shape’s own values, whatever other shapes say', () => {
  const poll = even();
  poll.vote('a', FIRST, 100);
  poll.vote('b', SECOND, 30);
  expect([poll.settle('a'), poll.settle('b')]).toEqual([
    { option: 0, doubt: 0 },
    { option: 1, doubt: 0 },
  ]);
});

test('follows other shapes, with some doubt', () => {
  const poll = even();
  poll.vote('a', SECOND, 100);
  expect(poll.settle('b')).toEqual({ option: 1, doubt: expect.closeTo(0.07) });
});

test('doubts a shape as far as its values disagree', () => {
  const poll = even();
  poll.vote('a', FIRST, 75);
  poll.vote('a', SECOND, 25);
  expect(poll.settle('a')).toEqual({ option: 0, doubt: expect.closeTo(0.25) });
  expect(poll.settle('a', SECOND)).toEqual({ option: 1, doubt: 0 });
});

test('lets one label overrule any number of values', () => {
  const poll = even();
  poll.vote('a', FIRST, 1000);
  poll.overrule('a', SECOND);
  expect(poll.settle('a').option).toBe(1);
});

test('finds the one option that votes for several leave', () => {
  const poll = new Poll(() => [1, 1, 1]);
  poll.vote('a', FIRST | SECOND, 50);
  poll.vote('a', SECOND | THIRD, 50);
  expect(poll.settle('a')).toEqual({ option: 1, doubt: 0 });
});
