import fc from 'fast-check';
import { COMPARISONS } from '../index';
import { rule } from './rule-table';

export const HEADER = ['A', 'B', 'C', 'D'];

export const cell = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom('1', '2', '3') },
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      '10',
      '2.0',
      '-1.5',
      '-7',
      '0',
      '-0',
      'x',
      '',
      ' ',
      'NA',
      '2024-02-29',
      '2023-02-29',
    ),
  },
);
const row = fc.array(cell, { minLength: 4, maxLength: 4 });
export const rows = fc.array(row, { maxLength: 24, size: 'max' });

const column = fc.nat(3);
const distinct = (minLength, maxLength) => fc.uniqueArray(column, { minLength, maxLength });
const operator = fc.constantFrom(...Object.keys(COMPARISONS));
const comparable = fc.constantFrom({ type: 'text' }, { type: 'number' }, { type: 'integer' });
const bound = (...values) => fc.record({ value: fc.constantFrom(...values), exclusive: fc.boolean() });
const predicate = fc
  .tuple(column, fc.option(column, { freq: 2 }), operator, comparable)
  .map(([left, right, operator, as]) => ({ left, right: right ?? left, operator, as }));

const DEMANDS = {
  required: fc.record({ column, blanks: fc.constant('flag') }),
  unique: fc.record({ columns: distinct(1, 3) }),
  type: fc.record({ column, as: fc.constantFrom({ type: 'integer' }, { type: 'number' }, { type: 'date' }) }),
  pattern: fc.record({ column, pattern: fc.constantFrom('\\d', '1|x', '-?[0-2]+', '.*9') }),
  range: fc.record(
    { column, as: fc.constant({ type: 'number' }), min: bound('-1.5', '1'), max: bound('2', '10') },
    { requiredKeys: ['column', 'as', 'max'] },
  ),
  length: fc.record(
    { column, min: fc.nat(2), max: fc.integer({ min: 2, max: 4 }) },
    { requiredKeys: ['column', 'min'] },
  ),
  allowedValues: fc.record({
    column,
    values: fc.uniqueArray(fc.constantFrom('1', '2', '10'), { minLength: 1 }),
  }),
  lookup: fc
    .tuple(distinct(1, 4), fc.integer({ min: 1, max: 2 }), fc.constantFrom(0, 100), fc.nat(3))
    .map(([columns, keyCount, table, shift]) => {
      const pairs = columns.map((column) => ({ column, reference: table + ((column + shift) % 4) }));
      return { keys: pairs.slice(0, keyCount), agree: pairs.slice(keyCount) };
    }),
  comparison: fc
    .tuple(distinct(2, 2), operator, comparable)
    .map(([[left, right], operator, as]) => ({ left, right, operator, as })),
  dependency: distinct(2, 3).map(([right, ...left]) => ({ left, right })),
  denial: fc.record({ predicates: fc.array(predicate, { minLength: 1, maxLength: 4 }) }),
};

export const KINDS = Object.keys(DEMANDS);

const common = fc.record({
  where: fc.array(fc.record({ column, operator: fc.constant('isNot'), value: cell }), { maxLength: 1 }),
  blanks: fc.constantFrom('skip', 'flag'),
  missingValues: fc.constantFrom([], ['NA']),
});

export const ruleOfKind = (kind) =>
  fc.tuple(common, DEMANDS[kind]).map(([shared, demand]) => rule({ kind, ...shared, ...demand }));
export const anyRule = fc.oneof(...KINDS.map(ruleOfKind));
