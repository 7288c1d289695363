import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { findDrift } from './drift';

type Maker = (row: number) => string;

const column = (length: number, make: Maker) =>
  tableFromRows(
    ['a'],
    Array.from({ length }, (_, row) => [make(row)]),
  ).columns[0];
const drift = (before: Maker, now: Maker, known = 200) => findDrift(column(known, before), column(20, now));
const among =
  (...values: string[]): Maker =>
  (row) =>
    values[row % values.length];
const day: Maker = (row) => `2024-03-${10 + (row % 19)}`;

test.each<[string, Maker, Maker, object]>([
  ['a date in another order', day, (row) => `${10 + row}-03-2024`, { kind: 'newFormat', count: 20 }],
  ['a decimal comma', (row) => `${row}.5`, among('1,5', '2'), { kind: 'newFormat', examples: ['1,5'] }],
  ['a category', among('Open', 'Shut'), among('Open', 'Held'), { kind: 'newCategory', examples: ['Held'] }],
  ['blanks', day, among('', '2024-01-01'), { kind: 'moreBlanks', count: 10, shareBefore: 0, shareNow: 0.5 }],
])('finds %s', (_, before, now, found) => {
  expect(drift(before, now)).toMatchObject([found]);
});

test.each<[string, Maker, Maker]>([
  ['larger and negative numbers', (row) => `${row}`, (row) => `-${row}000.25`],
  ['later years', day, () => '2031-12-01'],
  [
    'longer names',
    (row) => `Town ${'abcdefghijklmnopqrstuvwxyz'.repeat(9).slice(0, row + 1)}`,
    () => 'St. Ives-on-Sea',
  ],
  ['a known category in other letters', among('Open', 'Shut'), among('OPEN', 'shut ')],
  ['one stray value', among('Open', 'Shut'), (row) => (row === 0 ? 'Opne' : 'Open')],
  ['a few more blanks', among('', '1', '2', '3'), among('', '1', '2')],
])('passes over %s', (_, before, now) => {
  expect(drift(before, now)).toEqual([]);
});

test('a few earlier rows show no habit', () => {
  expect(drift(day, among('', 'x'), 10)).toEqual([]);
});

test('a long column is judged by a sample, and counted in full', () => {
  const now = column(12_000, (row) => (row % 2 ? `A${row}` : `${row}/A`));
  expect(
    findDrift(
      column(12_000, (row) => `A${row}`),
      now,
    ),
  ).toMatchObject([{ kind: 'newFormat', count: 6000 }]);
});
