import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repairLookup } from '../index';
import { changesOf, credited, sourceFrom } from '../testing/rule-table';
import { findNearKeys } from './near-keys';

const PORTS = [
  ['Port', 'Country'],
  ['Tromsø', 'Norway'],
  ['Le Havre', 'France'],
  ['Málaga', 'Spain'],
  ['Brest', 'France'],
  ['Crest', 'Canada'],
  ['Perth', 'Australia'],
  ['Perth', 'Scotland'],
  ['Dock 12', 'Wales'],
];
const byPort = {
  kind: 'lookup',
  keys: [{ column: 0, reference: 100 }],
  agree: [{ column: 1, reference: 101 }],
};
const propose = (rows, more, scope) =>
  repairLookup(credited({ ...byPort, ...more }), sourceFrom(['Port', 'Country'], rows, PORTS), scope);

test.each([
  ['copies the matched row’s value', ['Brest', 'Spain'], [[1, 0, 'France']]],
  ['abstains if the reference gives two', ['Perth', 'Spain'], []],
  ['mends case and spacing', [' lehavre', 'France'], [[0, 0, 'Le Havre']]],
  [
    'mends accents, and then the rest',
    ['Malaga', 'Span'],
    [
      [0, 0, 'Málaga'],
      [1, 0, 'Spain'],
    ],
  ],
  ['mends one typo', ['Le Harve', ''], [[0, 0, 'Le Havre']]],
  ['abstains between two near keys', ['Drest', ''], []],
  ['lets the other columns choose between them', ['Drest', 'Canada'], [[0, 0, 'Crest']]],
  ['abstains if they contradict the near key', ['Tromso', 'Spain'], []],
  ['leaves a digit alone', ['Dock 13', ''], []],
  ['unless they bear it out', ['Dock 13', 'Wales'], [[0, 0, 'Dock 12']]],
  ['leaves a far key and a blank one', ['', 'Wales'], []],
])('%s', (_, row, expected) => {
  expect(changesOf(propose([row, ['Lisbon', 'Wales']]))).toEqual(expected);
});

test('fills a blank only if the rule flags it, and keeps to its scope and condition', () => {
  const rows = [
    ['Brest', ''],
    ['brest', 'Spain'],
  ];
  expect(changesOf(propose(rows, { blanks: 'flag' }, { isConfirmed: (_, column) => column === 0 }))).toEqual([
    [1, 0, 'France'],
  ]);
  expect(changesOf(propose(rows, { where: [{ column: 1, operator: 'isBlank' }] }))).toEqual([]);
  expect(propose([['Brest', 'Spain']]).get(1)[0]).toMatchObject({
    reason: 'For Port “Brest”, the reference table says “France”',
    factors: [{ key: 'lookup' }, { key: 'rule' }],
  });
});

test('changes only the wrong part of a compound key', () => {
  const proposals = propose([['Perth', 'Scotlnd']], { keys: [...byPort.keys, ...byPort.agree], agree: [] });
  expect(changesOf(proposals)).toEqual([[1, 0, 'Scotland']]);
});

function distance(a, b) {
  if (a === '' || b === '') return a.length + b.length;
  if (a[0] === b[0]) return distance(a.slice(1), b.slice(1));
  const steps = [[1, 0], [0, 1], [1, 1], ...(a[0] === b[1] && a[1] === b[0] ? [[2, 2]] : [])];
  return 1 + Math.min(...steps.map(([inA, inB]) => distance(a.slice(inA), b.slice(inB))));
}

test('finds the near keys that comparing every pair finds', () => {
  const words = fc.uniqueArray(
    fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength: 3, maxLength: 5 }),
  );
  const property = fc.property(words, words, (all, known) => {
    const strays = all.filter((word) => !known.includes(word));
    const isNear = (a, b) => Math.max(a.length, b.length) >= 4 && distance(a, b) === 1;
    const found = findNearKeys(
      strays.map((word) => [word]),
      known.map((word) => [word]),
    );
    expect(found.map(({ mistyped }) => mistyped.map((index) => known[index]))).toEqual(
      strays.map((stray) => known.filter((word) => isNear(stray, word))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
