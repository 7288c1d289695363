import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { askAboutPairs } from './ask-about-pairs';
import { askAtTerminal } from './ask-at-terminal';
import { CTRL_C, CTRL_D, CTRL_U, converse, DOWN, ENTER, UP } from './testing/keys';

const RIGHT = { kind: 'right' };

const press = (keys: string[], header = ['City', 'Stock', 'Note'], values = ['Lodnon', '', 'fine']) =>
  converse(keys, (terminal) => askAtTerminal(tableFromRows(header, [values]), 20, terminal)(0, []));

test('one key says that the row is right', async () => {
  const { answer, screen } = await press([ENTER]);
  expect(answer).toEqual({ row: 0, cells: [RIGHT, RIGHT, RIGHT] });
  expect(screen).toMatch(/Label 1 of 20: row 1[\s\S]*City +Lodnon[\s\S]*Stock +‹blank›/);
});

test('cells are corrected, or marked as wrong or unsure', async () => {
  const correct = [DOWN, ENTER, ENTER, CTRL_U, ...'London', ENTER];
  const wrong = [DOWN, DOWN, ENTER, DOWN, ENTER];
  const unsure = [DOWN, DOWN, DOWN, ENTER, DOWN, DOWN, ENTER];
  const { answer } = await press([...correct, ...wrong, ...unsure, ENTER]);
  expect(answer.cells).toEqual([
    { kind: 'corrected', value: 'London' },
    { kind: 'wrong' },
    { kind: 'unsure' },
  ]);
});

test.each([
  ['left as it was', [ENTER], RIGHT],
  ['abandoned', ['x', CTRL_C], RIGHT],
  ['cleared', [CTRL_U, ENTER], { kind: 'corrected', value: '' }],
  ['ended with a space', [' ', ENTER], { kind: 'corrected', value: 'Lodnon ' }],
])('a correction that is %s', async (_, keys, label) => {
  expect((await press([DOWN, ENTER, ENTER, ...keys, ENTER])).answer.cells[0]).toEqual(label);
});

test.each([
  [[UP, UP, ENTER], 'skip'],
  [[UP, ENTER], 'stop'],
  [[CTRL_C, DOWN, ENTER], 'stop'],
  [[CTRL_D, DOWN, ENTER], 'stop'],
  [[CTRL_C, ENTER, ENTER], expect.objectContaining({ row: 0 })],
  [[CTRL_C, CTRL_C], expect.objectContaining({ kind: 'interrupted' })],
])('leaving a row with %j', async (keys, answer) => {
  expect((await press(keys)).answer).toEqual(answer);
});

test('no cell or header can drive the terminal, and editing keeps what cannot be shown', async () => {
  const value = '\x1b]0;title\x07\x9b2J\u202Ea\nb';
  const { answer, screen } = await press(
    [DOWN, ENTER, ENTER, '!', ENTER, ENTER],
    ['\x1b]0;head\x07'],
    [value],
  );
  for (const unsafe of ['\x1b]', '\x07', '\x9b', '\u202E']) expect(screen).not.toContain(unsafe);
  expect(answer.cells).toEqual([{ kind: 'corrected', value: `${value}!` }]);
});

test.each([
  [60, 0],
  [10, 30],
  [2, 100],
])('a row of %i cells of %i words is shown whole', async (length, words) => {
  const header = Array.from({ length }, (_, column) => `c${column}`);
  const { screen } = await press(
    [ENTER],
    header,
    header.map((name) => `${'word '.repeat(words)}${name}-end`),
  );
  for (const name of header) expect(screen).toContain(`${name}-end`);
});

test.each([
  { keys: [ENTER], reply: 'same' },
  { keys: [CTRL_C, ENTER, DOWN, ENTER], reply: 'different' },
  { keys: [CTRL_C, DOWN, ENTER], reply: 'stop' },
])('a pair shows where its rows differ, and can be answered $reply', async ({ keys, reply }) => {
  const table = tableFromRows(
    ['City', 'Shop'],
    [
      ['Hull', 'Otter'],
      ['Hull', 'Otter\x1b[2J'],
    ],
  );
  const { answer, screen } = await converse(keys, (terminal) =>
    askAboutPairs(table, 30, terminal)([0, 1], []),
  );
  expect(answer).toBe(reply);
  expect(screen).toMatch(
    /City +=.Hull[\s\S]*Shop +┌ Otter[\s\S]*└ Otter\\u\{1B\}[\s\S]*Pair 1 of 30: are rows 1 and 2/,
  );
});
