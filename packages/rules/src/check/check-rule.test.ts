import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkEdit, checkRule, flagsOf, RuleError } from '../index';
import { ownColumns } from '../rule-columns';
import { bruteForce } from '../testing/brute-force';
import { cell, HEADER, KINDS, rows, ruleOfKind } from '../testing/random-rules';
import { BRANCHES, columnSource, rule, sourceFrom } from '../testing/rule-table';
import { numberRanks } from './ranks';

const failing = (input, values) =>
  [...checkRule(rule({ column: 0, ...input }), columnSource(values)).cells.get(0)].map((row) => values[row]);

describe.each(KINDS)('%s', (kind) => {
  const settings = { seed: 1, numRuns: kind === 'denial' ? 800 : 150 };

  test('agrees with a brute-force checker', () => {
    let violations = 0;
    const property = fc.property(ruleOfKind(kind), rows, rows, (given, table, reference) => {
      const check = checkRule(given, sourceFrom(HEADER, table, [HEADER, ...reference]));
      const expected = bruteForce(given, table, reference);
      const columnsWhere = (test) =>
        table.map((_, row) => [0, 1, 2, 3].filter((column) => test(row, column)));
      expect(columnsWhere((row, column) => check.cells.get(column)?.includes(row))).toEqual(expected);
      expect(columnsWhere((row, column) => check.explain(row, column)?.confidence > 0)).toEqual(expected);
      expect(check.violatingCells).toBe(expected.flat().length);
      expect(check.violatingRows).toBe(expected.filter((columns) => columns.length > 0).length);
      violations += check.violatingCells;
    });
    fc.assert(property, settings);
    expect(violations).toBeGreaterThan(50);
  });

  test('judges an edit as a check of the edited table would', () => {
    const edits = fc.record({ row: fc.nat(), column: fc.nat(3), value: cell });
    const property = fc.property(ruleOfKind(kind), rows, rows, edits, (given, table, reference, edit) => {
      fc.pre(table.length > 0);
      const [row, { column, value }] = [edit.row % table.length, edit];
      const before = bruteForce(given, table, reference)[row];
      const after = bruteForce(given, table.with(row, table[row].with(column, value)), reference)[row];
      const breaks = after.some((wrong) => wrong === column || !before.includes(wrong));
      const reason = checkEdit(given, sourceFrom(HEADER, table, [HEADER, ...reference]), {
        row,
        column,
        value,
      });
      expect(reason !== undefined).toBe(breaks && ownColumns(given).includes(column));
    });
    fc.assert(property, settings);
  });
});

test('ranks compare as the numbers do', () => {
  const property = fc.property(fc.array(fc.double({ noNaN: true })), (numbers) => {
    const below = (items) => [...items].map((item) => items.filter((other) => other < item).length);
    expect(below(numberRanks(new Float64Array(numbers)))).toEqual(below(numbers));
  });
  const long = Array.from({ length: 500 }, (_, at) => Math.tan(at % 400));
  fc.assert(property, { seed: 1, examples: [[long]] });
});

test('a false dependency flags both sides of its whole group (a reconstruction of Scenario 2)', () => {
  const repaired = BRANCHES.with(2, BRANCHES[1]).with(4, BRANCHES[3]);
  const { cells } = checkRule(
    rule({ kind: 'dependency', left: [1], right: 0 }),
    sourceFrom(['Zip', 'City'], repaired),
  );
  expect([[...cells.get(0)], [...cells.get(1)]]).toEqual([
    [0, 3, 4, 6],
    [0, 3, 4, 6],
  ]);
});

test('flags say why, and suspect the odd row most', () => {
  const source = sourceFrom(['Zip', 'City'], BRANCHES);
  const zipCity = rule({ kind: 'dependency', left: [0], right: 1 });
  const factors = [{ role: 'rule', key: 'r1', name: 'Zip → City' }];
  expect(flagsOf(checkRule(zipCity, source), factors).get(1).slice(2, 4)).toEqual([
    {
      row: 3,
      reason: '1 of 3 rows with Zip “47904” says “Lafayete”',
      confidence: expect.closeTo(1 / 3),
      factors,
    },
    {
      row: 4,
      reason: '2 of 3 rows with Zip “47904” say “Lafayette”',
      confidence: expect.closeTo(2 / 3),
      factors,
    },
  ]);
  expect(checkEdit(zipCity, source, { row: 0, column: 0, value: '47906' })).toBe(
    '2 of 4 rows with Zip “47906” say “West Lafayette”',
  );
});

test('a placeholder is blank only if declared, and an empty part of a key is flagged', () => {
  expect(failing({ kind: 'required' }, ['', ' ', '\u00a0', 'NA'])).toEqual(['', ' ', '\u00a0']);
  expect(failing({ kind: 'required', missingValues: ['NA'] }, ['NA', 'N'])).toEqual(['NA']);
  const check = checkRule(
    rule({ kind: 'unique', columns: [0, 1] }),
    sourceFrom(
      ['A', 'B'],
      [
        ['k', ''],
        ['k', ''],
      ],
    ),
  );
  expect([check.violatingCells, check.explain(1, 1).reason]).toEqual([2, 'B is blank']);
});

test.each([
  [
    'date',
    'DD/MM/YYYY',
    ['03/04/2025', '25/04/2025', '29/02/2000'],
    ['04/25/2025', '3/4/2025', '29/02/1900', '31/04/2025', '03/04/2025\n'],
  ],
  ['date', 'D MMM YY', ['3 apr 25', '03 APR 99'], ['3 Avr 25', '0 Apr 25']],
  ['date', 'h:mm A', ['12:05 a.m.', '9:59 PM'], ['13:00 PM', '9:60 PM']],
  ['date', 'YYYY.MM', ['0044.03'], ['0044x03', '2020.13']],
  [
    'date',
    'ISO 8601',
    ['2025-04-03T10:00:00', '2025-04-03T10:00:00.25-05:00'],
    ['2025-04-03', '2025-04-03T24:00:00'],
  ],
  ['number', '1234.5', ['-.5', '1e3', '007'], ['1,5', ' 1', '0x10', 'Infinity', '1.2.3']],
  ['number', '1.234,5', ['1.234,5', '1234,5', '12'], ['1.23', '1,234.5']],
  ['integer', '1 234,5', ['1\u00a0234', '1 234'], ['1,5', '12 34']],
  ['email', undefined, ['a.b@c.example'], ['a@b', 'a b@c.example']],
  ['url', undefined, ['https://a.example/b'], ['a.example', 'note: this']],
  ['uuid', undefined, ['00000000-1111-2222-3333-444444444444'], ['00000000']],
])('reads a %s written as %s', (type, format, good, bad) => {
  expect(failing({ kind: 'type', as: { type, format } }, [...good, ...bad])).toEqual(bad);
});

test('ranges follow the calendar, the clock and the decimal mark, and lengths count characters', () => {
  const below = (as, min, values) => failing({ kind: 'range', as, min: { value: min } }, values);
  expect(below({ type: 'date', format: 'DD/MM/YYYY' }, '15/06/2020', ['01/01/2021', '30/12/2019'])).toEqual([
    '30/12/2019',
  ]);
  expect(below({ type: 'date', format: 'h:mm A' }, '1:00 AM', ['12:30 AM', '12:30 PM'])).toEqual([
    '12:30 AM',
  ]);
  const [early, late] = ['2025-01-01T12:00:00+03:00', '2025-01-01T08:00:00-03:00'];
  expect(below({ type: 'date', format: 'ISO 8601' }, '2025-01-01T10:00:00Z', [early, late])).toEqual([early]);
  expect(below({ type: 'number', format: '1.234,5' }, '2,5', ['1.000', '2,4'])).toEqual(['2,4']);
  expect(failing({ kind: 'length', max: 1 }, ['😀', 'ab'])).toEqual(['ab']);
});

test('a pattern that would make a backtracking matcher hang runs', () => {
  expect(failing({ kind: 'pattern', pattern: '(a+)+' }, ['aa', `${'a'.repeat(5000)}!`])).toHaveLength(1);
});

test.each([
  [{ kind: 'pattern', column: 0, pattern: '(a' }, 'missing closing )'],
  [{ kind: 'pattern', column: 0, pattern: '(?=a)a' }, 'cannot look ahead'],
  [{ kind: 'pattern', column: 0, pattern: 'a{900}b{900}c{900}' }, 'repeats too much'],
  [{ kind: 'required', column: 7 }, 'no longer exists'],
  [{ kind: 'required', column: 0, where: [{ column: 7, operator: 'isBlank' }] }, 'no longer exists'],
  [{ kind: 'lookup', keys: [{ column: 0, reference: 107 }] }, 'no longer exists'],
  [{ kind: 'unique', columns: [0, 100] }, 'not in the same table'],
])('%j is an error, even with no row to check', (input, message) => {
  const run = () => checkRule(rule(input), sourceFrom(['A'], [], [['R'], ['1']]));
  expect(run).toThrow(RuleError);
  expect(run).toThrow(message);
});

test('a large denial constraint runs with two order predicates, and is refused if it needs every pair', () => {
  const table = Array.from({ length: 20_000 }, (_, row) => [`${row}`, `${row}`, `${row}`]);
  const predicates = ['less', 'less', 'greater'].map((operator, id) => ({
    left: id,
    operator,
    right: id,
    as: { type: 'number' },
  }));
  const check = (some) =>
    checkRule(rule({ kind: 'denial', predicates: some }), sourceFrom(['A', 'B', 'C'], table));
  expect(check(predicates.slice(1)).violatingRows).toBe(0);
  expect(() => check(predicates)).toThrow('too many pairs');
});
