import { describe, expect, it } from 'vitest';
import { allocate } from './allocate';
import { mayBeAsked } from './knowledge';
import { cell, cells, knows, person, scored } from './testing/cases';

const outcomes = (work, people, budget = {}, engaged = []) =>
  allocate({ work, people, budget, engaged }).map((one) =>
    one.person === null ? one.obstacle : `${one.person}: ${one.ground}`,
  );
const holders = (work, people, budget = {}) => allocate({ work, people, budget }).map((one) => one.person);

describe('Example 4.1', () => {
  const others = [person('Bob', knows(0, 1)), person('Sam', knows(2, 3, 4))];
  const covered = Array(5).fill('Alice: coverage');

  it('gives a budget of one person to Alice, who knows every salary', () => {
    const people = [...others, person('Alice', knows(0, 1, 2, 3, 4, 5))];
    expect(outcomes(cells(6), people, { people: 1 })).toEqual([...covered, 'Alice: onlyOne']);
  });

  it('shows te6 as uncovered if she does not know it', () => {
    const people = [...others, person('Alice', knows(0, 1, 2, 3, 4))];
    expect(outcomes(cells(6), people, { people: 1 })).toEqual([...covered, 'unknown']);
  });
});

describe('the ground', () => {
  const rows = [
    ['expertise', scored(9, 0), { ...scored(8, 10), hourlyCost: 1 }],
    ['expertise', knows(0), {}],
    ['expertise', scored(10), { ...knows(0), ...scored(5) }],
    ['otherColumns', scored(8, 9, 9, 9), { ...scored(8, 5, 5, 5), hourlyCost: 1 }],
    ['cost', { ...scored(8, 5), hourlyCost: 1 }, scored(8, 9)],
    ['cost', { hourlyCost: 10, load: 5 }, {}],
    ['load', {}, { load: 1 }],
    ['load', scored(8), { ...scored(8, 10, 10, 10), load: 1 }],
  ];

  it.each(rows)('is %s when that is the first difference', (ground, winner, loser) => {
    const people = [person('loser', loser), person('winner', winner)];
    expect(outcomes([cell(0)], people)).toEqual([`winner: ${ground}`]);
    expect(outcomes([cell(0)], people, { people: 1 })).toEqual([`winner: ${ground}`]);
  });

  it('is onlyOne when a hard limit removes the better person', () => {
    const people = [person('novice'), person('expert', { ...scored(10), hourlyCost: 600, capacity: 1 })];
    expect(outcomes([cell(0, { involved: ['expert'] })], people)).toEqual(['novice: onlyOne']);
    expect(outcomes([cell(0)], people, { money: 5 })).toEqual(['novice: onlyOne']);
    expect(outcomes([cell(0)], people, { people: 1 }, ['novice'])).toEqual(['novice: onlyOne']);
    expect(outcomes(cells(2), people)).toEqual(['expert: expertise', 'novice: onlyOne']);
  });

  it('comes with the cost and the evidence', () => {
    const people = [person('a', { ...knows(0), ...scored(7), hourlyCost: 30 })];
    expect(allocate({ work: [cell(0, { minutes: 4 })], people, budget: {} })).toEqual([
      { person: 'a', cost: 2, ground: 'onlyOne', isDeclared: true, tally: { correct: 7, judged: 10 } },
    ]);
  });
});

describe('coverage', () => {
  it("keeps a generalist's room for what only they can do", () => {
    const people = [
      person('generalist', { ...scored(10), capacity: 1 }),
      person('specialist', { ...knows(0), ...scored(5), capacity: 1 }),
    ];
    expect(outcomes(cells(2), people)).toEqual(['specialist: coverage', 'generalist: onlyOne']);
  });

  it('covers with cheaper people, and spends what is left on the most urgent work', () => {
    const people = [person('expert', { ...scored(10), hourlyCost: 180 }), person('cheap')];
    const rest = Array(3).fill('cheap: coverage');
    expect(outcomes(cells(4), people, { money: 6 })).toEqual(['expert: expertise', ...rest]);
    expect(outcomes(cells(4), people, { money: 3 })).toEqual([...rest, 'money']);
  });

  it('still matches columns to their experts when money and room are both tight', () => {
    const people = [
      person('a', { ...scored(2, 10), capacity: 1 }),
      person('b', { ...scored(10, 2), capacity: 1, hourlyCost: 120 }),
      person('dear', { ...scored(0, 0), hourlyCost: 600 }),
    ];
    expect(holders([cell(0), cell(0, { column: 1 }), cell(1)], people, { money: 3 })).toEqual([
      'b',
      'a',
      null,
    ]);
  });

  it('weighs a pattern by its cells, and gives it only to someone who knows them all', () => {
    const work = [cell(0), cell(1), cell(2, { rows: [2, 3, 4] })];
    const people = [person('a', knows(0, 1, 2, 3)), person('b', knows(2, 3, 4))];
    expect(outcomes(work, people, { people: 1 })).toEqual(['people', 'people', 'b: onlyOne']);
  });

  it('spends a budget that is exactly enough', () => {
    const work = cells(30).map((task) => ({ ...task, minutes: 0.1 }));
    expect(holders(work, [person('a')], { money: 3, minutes: 3 })).toEqual(Array(30).fill('a'));
  });
});

it.each([
  ['nobody', [], {}, {}],
  ['hidden', [{ hiddenColumns: [0], isNamed: true }], {}, {}],
  ['unknown', [knows(1), { hiddenColumns: [0] }], {}, {}],
  ['ownWork', [{}, knows(1)], { authors: ['0'] }, {}],
  ['declined', [{}, {}], { authors: ['0'], declined: ['1'] }, {}],
  ['capacity', [{ capacity: 2, load: 3 }, {}], { declined: ['1'] }, {}],
  ['people', [{}], {}, { people: 0 }],
  ['money', [{}], {}, { money: 0.5 }],
  ['minutes', [{}], {}, { minutes: 0.5 }],
])('names the obstacle %s', (obstacle, people, task, budget) => {
  const pool = people.map((traits, i) => person(String(i), traits));
  expect(outcomes([cell(0, task)], pool, budget)).toEqual([obstacle]);
});

it('returns work to its author if they can take it, and asks a voucher if nobody else can', () => {
  const people = [person('author', { capacity: 1 }), person('expert', scored(10))];
  const work = [cell(0, { returnTo: 'author' }), cell(1, { returnTo: 'author', involved: ['expert'] })];
  expect(outcomes(work, people)).toEqual(['author: sentBack', 'expert: onlyOne']);
});

it('moves a task between equals to free the expert for another', () => {
  const people = [
    person('a', { ...scored(8, 10), capacity: 1 }),
    person('b', { ...scored(8, 2), capacity: 1 }),
  ];
  expect(holders([cell(0), cell(0, { column: 1 })], people)).toEqual(['b', 'a']);
});

it('gives equals runs of whole rows, in whatever order the cells come', () => {
  const work = [3, 0, 5, 1, 4, 2].flatMap((row) => [cell(row), cell(row, { column: 1 })]);
  const people = ['a', 'b', 'c'].map((id) => person(id));
  expect(holders(work, people)).toEqual(work.map(({ rows }) => 'aabbcc'[rows[0]]));
});

it('lifts declared limits for a named person, but never a hidden column', () => {
  expect(mayBeAsked(person('a', knows(0)), 0, 0)).toBe(true);
  expect(mayBeAsked(person('a', knows(0)), 0, 1)).toBe(false);
  expect(mayBeAsked(person('a', knows(0)), 1, 0)).toBe(false);
  expect(mayBeAsked(person('a', { ...knows(0), isNamed: true }), 1, 1)).toBe(true);
  expect(mayBeAsked(person('a', { ...knows(0), isNamed: true, hiddenColumns: [0] }), 0, 0)).toBe(false);
});
