import { generateSample } from '@emend/sample';
import { rowAt, sampleIndexes, seededRandom, tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SEEDED, smallRows } from '../testing/columns';
import { createPool } from '../threads/pool';
import { inlineScheduler } from '../threads/scheduler';
import { askInSequence } from './ask-in-sequence';
import { openFinder } from './finder';
import { generatePeople } from './testing/people';
import { duplicateTruth } from './truth';

const open = (table, options = {}) => openFinder(table, { seed: 1, scheduler: inlineScheduler, ...options });
const tableOf = (rows) =>
  tableFromRows(
    rows[0].map((_, column) => `C${column}`),
    rows,
  );
const rowsOf = (table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
const clustersOf = async (rows, answers = []) => (await open(tableOf(rows)).find(answers)).clusters;
const same = (a, b) => ({ rows: [a, b], verdict: 'same' });
const different = (a, b) => ({ rows: [a, b], verdict: 'different' });

const STAFF = [
  ['Ida Frost', '61000', 'B1'],
  ['Omar Webb', '54000', 'B2'],
  ['Kit Harlow', '4800', 'B3'],
  ['Una Pike', '72000', 'B4'],
  ['Joss Vane', '58000', 'B5'],
  ['Kit Harlow', '', 'B3'],
];
const people = generatePeople(400);
const truth = duplicateTruth(400, people.pairs);

describe('with no answers', () => {
  test.each([
    { header: ['Name', 'Pay', 'Branch'], rows: STAFF },
    { header: ['Id', 'Name', 'Pay', 'Branch'], rows: STAFF.map((row, index) => [`te${index + 1}`, ...row]) },
  ])('six rows of $header hold one pair, and its reason quotes no value', async ({ header, rows }) => {
    const { clusters, matches } = await open(tableFromRows(header, rows)).find([]);
    expect(clusters).toEqual([[2, 5]]);
    expect(matches).toMatchObject([
      { rows: [2, 5], reason: 'Name and Branch are the same; Pay is blank in one or both' },
    ]);
    expect(matches[0].probability).toBeGreaterThan(0.8);
  });

  test('people entered twice are found, and their housemates are not', async () => {
    expect(truth.score((await open(people.table).find([])).clusters).f1).toBeGreaterThan(0.95);
  });

  test('orders that share a customer and a product are not duplicates, but one entered twice is', async () => {
    const orders = rowsOf(generateSample({ rows: 600 }).clean);
    const again = ['SO-99999', ...orders[7].slice(1)];
    expect(await clustersOf([...orders, again])).toEqual([[7, 600]]);
  });

  test('shared blanks are no evidence', async () => {
    const blanks = [
      ['', ' ', ''],
      ['', ' ', ''],
      ['N/A', '?', 'null'],
      ['N/A', '?', 'null'],
    ];
    expect(await clustersOf([...blanks, ...STAFF.slice(0, 5)])).toEqual([]);
  });

  test('rows that must repeat by chance are not duplicates', async () => {
    const rows = Array.from({ length: 300 }, (_, row) => [
      ['yes', 'no'][row % 2],
      ['red', 'tan', 'blue'][row % 3],
    ]);
    expect(await clustersOf(rows)).toEqual([]);
  });

  test('case, accents, spacing and swapped columns do not hide a duplicate', async () => {
    const rows = [['Zoë', 'Marchetti', 'Elm Row'], ['MARCHETTI', 'zoe', 'Elmrow '], ...STAFF.slice(0, 5)];
    expect(await clustersOf(rows)).toEqual([[0, 1]]);
  });

  test('more copies of two spellings than blocking has room for make one cluster', async () => {
    const rows = rowsOf(people.table);
    const copies = Array.from({ length: 200 }, (_, copy) => [
      'Quentin',
      copy % 2 ? 'Yarborough' : 'Yarborrough',
      '9 Jinx Quay',
      'Oxbury',
      'OX900',
      '1931-02-03',
      '0123',
      '',
    ]);
    expect((await clustersOf([...copies, ...rows]))[0]).toEqual(copies.map((_, row) => row));
  });

  test.each([[[]], [[['a']]]])('a table of %j has nothing to find or ask', async (rows) => {
    const finder = open(tableFromRows(['A'], rows));
    expect([await finder.find([]), await finder.nextPairs([], 3)]).toEqual([
      { clusters: [], matches: [], overruled: [] },
      [],
    ]);
  });
});

describe('answers', () => {
  test('teach that a column which differs in every duplicate does not matter', async () => {
    const once = rowsOf(generatePeople(150).table).slice(0, 100);
    const rows = [...once, ...once].map((row, index) => [...row, `Clerk ${'ABCDEFG'[index % 7]}`]);
    const finder = open(tableOf(rows));
    const isPaired = ({ clusters }) =>
      once.filter((_, row) => clusters.some((c) => c.includes(row) && c.includes(row + 100))).length;
    expect(isPaired(await finder.find([]))).toBeLessThan(10);
    const answers = await askInSequence(finder, 1, async ([a, b]) => (b - a === 100 ? 'same' : 'different'));
    expect(isPaired(await finder.find(answers))).toBe(100);
  });

  test('teach that housemates with one phone are different people', async () => {
    const homes = rowsOf(generatePeople(4).table).concat(rowsOf(generatePeople(120, 2).table));
    const names = rowsOf(generatePeople(500, 3).table).map(([given]) => given || 'Ann');
    const rows = homes.flatMap((home, index) =>
      [0, 1].map((place) => {
        const isTwin = index % 2 === 0;
        return [names[2 * index + (isTwin ? 0 : place)], ...home.slice(1, 5), home[6]];
      }),
    );
    const sameName = ([a, b]) => rows[a][0] === rows[b][0];
    const finder = open(tableOf(rows));
    const wrong = ({ matches }) => matches.filter((match) => !sameName(match.rows)).length;
    const before = await finder.find([]);
    const after = await finder.find(
      await askInSequence(finder, 30, async (pair) => (sameName(pair) ? 'same' : 'different')),
    );
    expect(wrong(before)).toBeGreaterThan(50);
    expect(wrong(after)).toBeLessThan(10);
    expect(after.matches.length).toBeGreaterThan(50);
  });

  test('stand, even through other rows, and nothing that follows from them is asked', async () => {
    const answer = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom('same', 'different', 'unsure'));
    const property = fc.asyncProperty(
      smallRows,
      fc.array(answer, { maxLength: 25, size: 'max' }),
      async (rows, drawn) => {
        const answers = drawn
          .map(([a, b, verdict]) => ({ rows: [a % rows.length, b % rows.length], verdict }))
          .filter(({ rows: [a, b] }) => a !== b);
        const finder = open(tableOf(rows.map((row) => row.map((value) => `${value} x ${value}y`))));
        const { clusters, matches, overruled } = await finder.find(answers);
        const together = ([a, b]) => clusters.some((cluster) => cluster.includes(a) && cluster.includes(b));
        const standing = answers.filter(
          ({ verdict }, index) => verdict !== 'unsure' && !overruled.includes(index),
        );
        for (const { rows: pair, verdict } of standing) expect(together(pair)).toBe(verdict === 'same');
        const linked = duplicateTruth(
          rows.length,
          matches.map((match) => match.rows),
        );
        expect(linked.score(clusters).f1).toBe(1);

        let names = rows.map((_, row) => row);
        for (const {
          rows: [a, b],
          verdict,
        } of standing) {
          if (verdict === 'same') names = names.map((name) => (name === names[a] ? names[b] : name));
        }
        const key = (pair) =>
          pair
            .map((row) => names[row])
            .sort()
            .join();
        const settled = standing.map((each) => key(each.rows));
        const asked = await finder.nextPairs(answers, 5);
        for (const pair of asked) {
          expect(settled).not.toContain(key(pair));
          expect(answers.map((each) => each.rows.toSorted((a, b) => a - b))).not.toContainEqual(pair);
        }
        expect(new Set(asked.flat().map((row) => names[row])).size).toBe(2 * asked.length);
      },
    );
    await fc.assert(property, SEEDED);
  });

  test('that contradict later ones are set aside', async () => {
    const { clusters, overruled } = await open(tableOf(STAFF)).find([
      same(0, 1),
      same(1, 3),
      different(3, 0),
      different(2, 5),
    ]);
    expect({ clusters, overruled }).toEqual({ clusters: [[1, 3]], overruled: [0] });
  });

  test('must name two rows of the table', async () => {
    const finder = open(tableOf(STAFF));
    await expect(finder.find([same(0, 6)])).rejects.toThrow('no row 6');
    await expect(finder.nextPairs([same(1, 1)], 1)).rejects.toThrow('with itself');
  });
});

test('neither the order of the rows nor an ignored column changes the questions or the result', async () => {
  const rows = rowsOf(people.table);
  const distinct = rows.flatMap((row, index) =>
    rows.findIndex((other) => other.join().toLowerCase() === row.join().toLowerCase()) === index ? index : [],
  );
  const run = async (order, idOf) => {
    const finder = open(tableOf(order.map((row) => [idOf(row), ...rows[row]])), { ignoredColumns: [0] });
    const original = (pair) => pair.map((row) => order[row]).sort((a, b) => a - b);
    const answers = await askInSequence(finder, 8, (pair) => truth.answer(original(pair)));
    const { matches } = await finder.find(answers);
    return [
      answers.map((each) => original(each.rows)),
      matches.map((each) => `${original(each.rows)} ${each.probability}`).sort(),
    ];
  };
  const shuffled = sampleIndexes(distinct.length, distinct.length, seededRandom(5)).map((at) => distinct[at]);
  expect(await run(shuffled, (row) => `same for many ${row % 9}`)).toEqual(
    await run(distinct, (row) => rows[row][1]),
  );
});

test('threads, earlier calls and an abort change nothing', async () => {
  const { table, pairs } = generatePeople(1100);
  const answers = [same(...pairs[0]), different(1, 2)];
  const pool = createPool({ threads: 2 });
  onTestFinished(() => pool.close());
  const finder = open(table, { scheduler: pool });
  const stop = new AbortController();
  const onProgress = ({ fraction }) => fraction > 0.3 && stop.abort();
  await expect(finder.find([], { signal: stop.signal, onProgress })).rejects.toThrow('aborted');
  await finder.nextPairs([different(...pairs[0])], 2);
  const both = (each) => Promise.all([each.find(answers), each.nextPairs(answers, 4)]);
  expect(await both(finder)).toEqual(await both(open(table)));
});

test('an unknown column is refused at once', () => {
  const table = tableOf(STAFF);
  expect(() => open(table, { ignoredColumns: [3] })).toThrow('no column 3');
});
