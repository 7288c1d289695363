import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repairDependencies } from '../index';
import { HEADER, rows, ruleOfKind } from '../testing/random-rules';
import { BRANCHES, changesOf, credited, sourceFrom } from '../testing/rule-table';

const determines = (left, right, more = {}) =>
  credited({ kind: 'dependency', left: [left], right, ...more }, `${left}→${right}`);
const keysOf = ({ factors }) => factors.map(({ key }) => key);
/** Each word is a row, and each letter a cell. */
const letters = (words) =>
  sourceFrom(
    HEADER,
    words.split(' ').map((word) => [...word].map((letter) => letter.replace('_', ''))),
  );
const repair = (rules, words, scope) => changesOf(repairDependencies(rules, letters(words), scope));

test('Zip → City repairs two cities (a reconstruction of Scenario 1)', () => {
  const proposals = repairDependencies([determines(0, 1)], sourceFrom(['Zip', 'City'], BRANCHES));
  expect(changesOf(proposals)).toEqual([
    [1, 2, 'West Lafayette'],
    [1, 4, 'Lafayette'],
  ]);
  expect(proposals.get(1)[1]).toMatchObject({
    reason: '2 of 3 rows with Zip “47904” say “Lafayette”',
    groupColumns: [0],
  });
  expect(keysOf(proposals.get(1)[1])).toEqual(['dependencies', '0→1']);
});

test('the false City → Zip changes the first Zip, and alone answers for it (a reconstruction of Scenario 2)', () => {
  const both = [determines(0, 1), determines(1, 0)];
  for (const rules of [both, both.toReversed()]) {
    const proposals = repairDependencies(rules, sourceFrom(['Zip', 'City'], BRANCHES));
    expect(changesOf(proposals)).toEqual([
      [0, 0, '47904'],
      [1, 2, 'West Lafayette'],
      [1, 4, 'Lafayette'],
    ]);
    expect(keysOf(proposals.get(0)[0])).toEqual(['dependencies', '1→0']);
  }
});

test('makes the fewest changes that satisfy a rule, and none on a tie', () => {
  const property = fc.property(fc.array(fc.constantFrom('x', 'y', 'z'), { minLength: 1 }), (values) => {
    const repairs = ['x', 'y', 'z']
      .map((after) => values.flatMap((value, row) => (value === after ? [] : [[1, row, after]])))
      .sort((a, b) => a.length - b.length);
    const expected = repairs[0].length === repairs[1].length ? [] : repairs[0].sort();
    expect(repair([determines(0, 1)], values.map((value) => `k${value}`).join(' '))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test('a confirmed cell outweighs two others, and its value is never replaced', () => {
  const scope = { isConfirmed: (row) => row === 0 };
  expect(repair([determines(0, 1)], 'kx ky ky', scope)).toEqual([
    [1, 1, 'x'],
    [1, 2, 'x'],
  ]);
  expect(repair([determines(0, 1)], 'kx kx ky ky ky ky ky kz', scope)).toEqual([[1, 7, 'y']]);
});

test('blanks never vote, and are filled only if the rule flags them', () => {
  expect(repair([determines(0, 1)], 'kx k_ k_')).toEqual([]);
  expect(repair([determines(0, 1, { blanks: 'flag' })], 'kx k_ k_ _y _y _z')).toEqual([
    [1, 1, 'x'],
    [1, 2, 'x'],
  ]);
});

test('a chain is repaired from its start, and credits each rule', () => {
  const proposals = repairDependencies([determines(1, 2), determines(0, 1)], letters('kap kap kbr mbq mbq'));
  expect(changesOf(proposals)).toEqual([
    [1, 2, 'a'],
    [2, 2, 'p'],
  ]);
  expect(keysOf(proposals.get(2)[0])).toEqual(['dependencies', '1→2', '0→1']);
});

test('leaves a row that two rules pull apart, or that either of two changes would mend', () => {
  expect(repair([determines(0, 2), determines(1, 2)], 'kap kap kbq mbq mbq')).toEqual([]);
  const cycle = [determines(0, 1), determines(1, 0)];
  expect(repair(cycle, 'ka ka kb mb mb')).toEqual([]);
  expect(repair(cycle, 'ka ka kb mb mb', { mayChange: (_, column) => column === 0 })).toEqual([[0, 2, 'm']]);
});

test('under any rules it ends, having changed only open right-hand cells, each once', () => {
  let changed = 0;
  const scope = { mayChange: (row) => row % 5 !== 0, isConfirmed: (row, column) => (row + column) % 7 === 0 };
  const property = fc.property(fc.array(ruleOfKind('dependency'), { maxLength: 6 }), rows, (rules, table) => {
    const proposals = repairDependencies(
      rules.map((rule) => credited(rule)),
      sourceFrom(HEADER, table),
      scope,
    );
    for (const [column, made] of proposals) {
      expect(rules.map(({ right }) => right)).toContain(column);
      made.forEach(({ row, after }, at) => {
        expect([scope.mayChange(row), scope.isConfirmed(row, column)]).toEqual([true, false]);
        expect(after).not.toBe(table[row][column]);
        expect(row).toBeGreaterThan(made[at - 1]?.row ?? -1);
        changed++;
      });
    }
  });
  fc.assert(property, { seed: 1 });
  expect(changed).toBeGreaterThan(50);
});
