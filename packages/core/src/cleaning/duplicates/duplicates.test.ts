import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportedRows } from '../../publishing/releases/testing/files';
import {
  ANYONE,
  claim,
  importForTeam,
  named,
  routed,
  scoresOf,
  setUpFile,
  startTestJob,
  tasksOf,
} from '../../testing';
import * as useCases from '../../use-cases';
import { Links } from './links';
import { publishMatches, readFinderInput } from './matches';

const { ada } = await setUpFile();

/** A reconstruction of the paper's Employees. */
const EMPLOYEES = [
  ['Name', 'Sal', 'BID'],
  ['Ana Ruiz', '61000', 'B1'],
  ['Tom Beck', '54000', 'B2'],
  ['Lee Parker', '4800', 'B3'],
  ['Mia Chen', '72000', 'B4'],
  ['Raj Nair', '58000', 'B5'],
  ['Lee Parker', '', 'B3'],
];

const answer = ({ person, tableId }, rows, answer) =>
  useCases.answerPair(person, { tableId, rows, answer, idempotencyKey: randomUUID() });
const duplicatesOf = ({ person, tableId }) => useCases.getDuplicates(person, { tableId });
const groupsOf = async (table) =>
  (await duplicatesOf(table)).groups.map((rows) => rows.map(({ row }) => row));
const salaries = async (table) => (await table.rows()).map((row) => row[1]);

async function find(table, found) {
  await useCases.findDuplicates(table.person, { tableId: table.tableId });
  const run = await claim(ada, (await table.queuedRun('dedupe')).id);
  const input = await readFinderInput(ada, run);
  await publishMatches(ada, run, { questions: [], ...found });
  return input;
}

test('Scenario 1: a blank is filled from a confirmed twin, a repair reaches the twin, and the scores follow', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  const alice = await table.join('Alice', 'dataUser');
  const bob = await table.join('Bob', 'validator', 'curator');
  const sam = await table.join('Sam', 'curator');
  const ben = await table.join('Ben', 'validator');
  await bob.judge(2, 1, 'right');
  await answer(table, [2, 5], 'same');
  const filled = await table.cell(5, 1);
  expect(filled).toMatchObject({ value: '4800', status: 'repaired', isValidated: false });
  expect(filled.history[0].factors.map(({ name }) => name)).toEqual(['Duplicate finder', 'Bob']);

  await startTestJob(table, { detectors: named(alice), repairers: ANYONE, validators: ANYONE });
  await alice.report(5, 1);
  expect(await routed(table)).toEqual(['Sam: repair 1/5']);
  await sam.set(5, 1, '48000');
  expect(await salaries(table)).toEqual(['61000', '54000', '48000', '72000', '58000', '48000']);
  expect(await routed(table)).toEqual(['Ben: validate 1/2,5']);
  const [{ id: taskId }] = await tasksOf(ben);
  await useCases.judgePattern(ben.person, {
    tableId: table.tableId,
    basedOn: await table.version(),
    idempotencyKey: randomUUID(),
    taskId,
    inspected: [2, 5],
    isOldWrong: true,
    isNewRight: true,
  });
  expect(await scoresOf(table)).toEqual([
    'Alice: detect Sal 2/2',
    'Bob: validate Sal 0/1',
    'Sam: repair Sal 2/2',
  ]);
});

test('a blank waits until a twin is confirmed, and one undo takes back both', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  await answer(table, [2, 5], 'same');
  expect((await salaries(table))[5]).toBe('');
  await table.set(2, 1, '4800');
  expect((await salaries(table))[5]).toBe('4800');
  await table.undo();
  expect((await salaries(table))[5]).toBe('');
});

test('a repair leaves a twin that said something else, and nothing is filled in a protected column', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  await table.setColumn(1, { isProtected: true });
  await answer(table, [0, 1], 'same');
  await answer(table, [2, 5], 'same');
  await table.set(0, 1, '62000');
  await table.set(2, 1, '4800');
  expect(await salaries(table)).toEqual(['62000', '54000', '4800', '72000', '58000', '']);
});

test.each(['undoing the link', 'saying that they differ'])(
  '%s takes back what the rows shared',
  async (way) => {
    const table = await importForTeam(ada, EMPLOYEES);
    const { version } = await answer(table, [2, 5], 'same');
    await table.set(2, 1, '48000');
    expect((await salaries(table))[5]).toBe('48000');
    await (way === 'undoing the link' ? table.undo(version) : answer(table, [2, 5], 'different'));
    expect((await salaries(table)).slice(2)).toEqual(['48000', '72000', '58000', '']);
    expect(await groupsOf(table)).toEqual([]);
    await answer(table, [2, 5], 'same');
    expect((await salaries(table))[5]).toBe('48000');
  },
);

test('the rest of a group stays together when the row that joined them leaves', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  await answer(table, [0, 1], 'same');
  await answer(table, [1, 2], 'same');
  await answer(table, [0, 1], 'different');
  expect(await groupsOf(table)).toEqual([[0, 2]]);
  await expect(answer(table, [0, 1], 'same')).rejects.toThrow('rows 3 and 2, which were said to differ');
});

test('“different” is remembered: it is taught to the finder, and no match links the rows, even through a third', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  await answer(table, [0, 2], 'different');
  const matches = [
    [0, 1, 0.9],
    [1, 2, 0.8],
    [0, 2, 0.7],
  ].map(([a, b, probability]) => ({ rows: [a, b], probability, reason: '' }));
  const { answers } = await find(table, {
    matches,
    questions: [
      [0, 2],
      [3, 4],
    ],
  });
  expect(answers).toEqual([{ rows: [0, 2], verdict: 'different' }]);
  const { matchCount, question, foundAt } = await duplicatesOf(table);
  expect([matchCount, question.map(({ row }) => row)]).toEqual([2, [3, 4]]);
  await useCases.linkMatches(ada, { tableId: table.tableId, foundAt, idempotencyKey: randomUUID() });
  expect(await groupsOf(table)).toEqual([[0, 1]]);
  expect((await find(table, { matches: [] })).answers).toEqual(answers);
});

test('the merged download has one row for a group, with its confirmed or first values', async () => {
  const table = await importForTeam(ada, [
    ['Name', 'Town'],
    ['Le', ''],
    ['Kim', 'York'],
    ['Lee', 'Hull'],
  ]);
  await table.set(2, 0, 'Lee');
  await answer(table, [0, 2], 'same');
  expect((await exportedRows(table, { isMerged: true })).slice(1)).toEqual([
    ['Lee', 'Hull'],
    ['Kim', 'York'],
  ]);
});

test.each(['N/A', 'null', ' - ', 'Unknown', '#REF!'])(
  'the merged download prefers a real value to “%s”',
  async (none) => {
    const table = await importForTeam(ada, [
      ['Town', 'Phone'],
      [none, ''],
      ['Hull', none],
    ]);
    // As a label that leaves the cell alone does.
    await table.set(0, 0, none);
    await answer(table, [0, 1], 'same');
    expect((await exportedRows(table, { isMerged: true })).slice(1)).toEqual([['Hull', none]]);
  },
);

test('no match links a pair that was answered Unsure, even through a third row, but a person can', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  const matches = [
    [0, 2, 0.95],
    [0, 1, 0.9],
    [1, 2, 0.8],
  ].map(([a, b, probability]) => ({ rows: [a, b], probability, reason: '' }));
  await find(table, { matches });
  await answer(table, [0, 2], 'unsure');
  const { matchCount, foundAt } = await duplicatesOf(table);
  expect(matchCount).toBe(2);
  await useCases.linkMatches(ada, { tableId: table.tableId, foundAt, idempotencyKey: randomUUID() });
  expect(await groupsOf(table)).toEqual([[0, 1]]);
  await answer(table, [0, 2], 'same');
  expect(await groupsOf(table)).toEqual([[0, 1, 2]]);
});

test('a pair that is asked for says what was answered, and nobody overrules an answer that they have not seen', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  const { tableId } = table;
  const ask = (pair) => useCases.getDuplicates(ada, { tableId, pair });
  const part = (seen) =>
    useCases.answerPair(ada, {
      tableId,
      rows: [5, 2],
      answer: 'different',
      seen,
      idempotencyKey: randomUUID(),
    });
  expect(await ask([5, 2])).toMatchObject({ question: [{ row: 5 }, { row: 2 }], answer: null });
  await answer(await table.join('Sam', 'curator'), [2, 5], 'same');
  await expect(part(null)).rejects.toThrow('answered meanwhile');
  expect((await ask([5, 2])).answer).toBe('same');
  await part('same');
  expect((await ask([5, 2])).answer).toBe('different');
  await expect(ask([0, 6])).rejects.toThrow(/row/i);
});

test('rows are linked exactly when a chain of answers joins them', () => {
  const row = fc.nat(7);
  fc.assert(
    fc.property(fc.array(fc.tuple(row, row).filter(([a, b]) => a < b)), (pairs) => {
      const links = new Links(
        pairs.map(([row, otherRow]) => ({ row, otherRow, answer: 'same', confidence: null })),
      );
      for (let start = 0; start < 8; start++) {
        const reached = new Set([start]);
        for (const at of reached)
          for (const pair of pairs) if (pair.includes(at)) for (const end of pair) reached.add(end);
        expect(links.groupOf(start).toSorted()).toEqual([...reached].sort());
      }
    }),
    { seed: 1 },
  );
});

test('unlinking takes back every value that came from the twin', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  await table.set(2, 1, '4800');
  await answer(table, [2, 5], 'same');
  await table.set(2, 1, '48000');
  await answer(table, [2, 5], 'different');
  expect((await salaries(table))[5]).toBe('');
});

test('a verdict does not validate the twin that follows it', async () => {
  const table = await importForTeam(ada, EMPLOYEES);
  const jen = await table.join('Jen', 'validator');
  await answer(table, [2, 5], 'same');
  await startTestJob(table, { repairers: named('baran'), validators: ANYONE });
  await routed(table, { baran: [[], [{ row: 2, after: '48000' }]] });
  await jen.judge(2, 1, 'accept');
  expect(await table.cell(5, 1)).toMatchObject({ value: '48000', isValidated: false });
});
