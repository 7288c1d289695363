// The examples of Rezig et al., "Towards an End-to-End Human-Centric Data Cleaning Framework", on invented tables.
import { describe, expect, test } from 'vitest';
import {
  ANYONE,
  cellsOf,
  importForTeam,
  named,
  openTasks,
  routed,
  scoresOf,
  settle,
  setUpFile,
  startTestJob,
} from '../../testing';
import { declareKnowledge, getJob, listExpertise, listReports } from '../../use-cases';

const { ada } = await setUpFile();
const [NAME, SAL] = [0, 1];

const employees = () =>
  importForTeam(ada, [
    ['Name', 'Sal'],
    ...['520', '610', '47', '580', '730', '47'].map((pay, row) => [`e${row + 1}`, pay]),
  ]);

const knows = (table, column, filter = []) =>
  declareKnowledge(ada, {
    holder: { userId: table.person.actor.id },
    selection: cellsOf(table, [column], filter),
  });

const between = (table, [first, last]) => [
  { column: table.columnIds[NAME], operator: 'atLeast', value: first },
  { column: table.columnIds[NAME], operator: 'atMost', value: last },
];

test('job 1, ⟨*, ∅, ∅, {Bob}⟩: Bob is asked about every cell, and the job ends with his last verdict', async () => {
  const table = await importForTeam(ada, [
    ['Name', 'Sal'],
    ['e1', '520'],
    ['e2', '61'],
  ]);
  const bob = await table.join('Bob', 'validator');
  await table.join('Ben', 'validator');
  const jobId = await startTestJob(table, { validators: named(bob) });
  expect(await routed(table)).toEqual(['0/0', '0/1', '1/0', '1/1'].map((cell) => `Bob: validate ${cell}`));

  await bob.judge(0, NAME, 'right', { columnIds: table.columnIds });
  await bob.judge(1, NAME, 'right');
  await bob.judge(1, SAL, 'wrong');
  expect(await routed(table)).toEqual([]);
  expect(await table.cell(0, SAL)).toMatchObject({ status: 'confirmed', isValidated: true });
  expect(await table.cell(1, SAL)).toMatchObject({ status: 'flagged', value: '61' });
  expect(await getJob(ada, { jobId })).toMatchObject({ run: { state: 'done' }, tasks: { doneCount: 4 } });
});

test('job 2, ⟨*, {Alice}, *, *⟩: her report goes to Sam, not to Bob who vouched for the cell, and the scores move', async () => {
  const table = await employees();
  const alice = await table.join('Alice', 'dataUser');
  const bob = await table.join('Bob', 'curator', 'validator');
  const sam = await table.join('Sam', 'curator');
  const ben = await table.join('Ben', 'validator');
  await knows(await table.join('Nina', 'curator'), NAME);
  for (const person of [bob, sam]) await knows(person, SAL);
  await bob.judge(5, SAL, 'right');
  const jobId = await startTestJob(table, { detectors: named(alice), repairers: ANYONE, validators: ANYONE });
  expect(await routed(table)).toEqual([]);

  await alice.report(5, SAL, { note: 'A digit is missing' });
  expect(await routed(table)).toEqual(['Sam: repair 1/5']);
  expect((await openTasks(table))[0].reason).toContain('knows Sal');
  expect(await listReports(alice.person, {})).toMatchObject([{ outcome: 'open', holder: 'Sam' }]);

  await sam.set(5, SAL, '470');
  expect(await routed(table)).toEqual(['Ben: validate 1/5']);
  expect(await scoresOf(table)).toEqual([]);

  await ben.judge(5, SAL, 'accept');
  expect(await routed(table)).toEqual([]);
  expect(await scoresOf(table)).toEqual([
    'Alice: detect Sal 1/1',
    'Bob: validate Sal 0/1',
    'Sam: repair Sal 1/1',
  ]);
  expect(await listReports(alice.person, {})).toMatchObject([
    { outcome: 'repaired', isValidated: true, value: '470' },
  ]);
  expect(await getJob(ada, { jobId })).toMatchObject({ run: { state: 'running' }, tasks: { doneCount: 2 } });
});

test('job 4, ⟨*, {Alice}, *, ∅⟩: each report goes to whoever knows its column, and the repair is not validated', async () => {
  const table = await employees();
  const alice = await table.join('Alice', 'dataUser');
  const [nina, sam] = [await table.join('Nina', 'curator'), await table.join('Sam', 'curator')];
  await table.join('Ben', 'validator');
  await knows(nina, NAME);
  await knows(sam, SAL);
  await startTestJob(table, { detectors: named(alice), repairers: ANYONE });
  await alice.report(0, NAME);
  await alice.report(2, SAL);
  expect(await routed(table)).toEqual(['Nina: repair 0/0', 'Sam: repair 1/2']);

  await sam.set(2, SAL, '470');
  expect(await routed(table)).toEqual(['Nina: repair 0/0']);
  expect(await table.cell(2, SAL)).toMatchObject({ value: '470', isValidated: false });
  expect(await scoresOf(table)).toEqual([]);
});

describe('job 5, ⟨Sal, ∅, ∅, *⟩, in Example 4.1', () => {
  async function start(aliceKnows, budget) {
    const table = await employees();
    const known = { Alice: aliceKnows, Bob: ['e1', 'e2'], Sam: ['e3', 'e5'] };
    for (const [name, rows] of Object.entries(known)) {
      await knows(await table.join(name, 'validator'), SAL, between(table, rows));
    }
    const jobId = await startTestJob(table, { cells: [cellsOf(table, [SAL])], validators: ANYONE, budget });
    await settle(table);
    return {
      holders: (await openTasks(table)).map(({ holder }) => holder),
      job: await getJob(ada, { jobId }),
    };
  }

  test('goes to Alice alone on a budget of one person', async () => {
    const { holders, job } = await start(['e1', 'e6'], { people: 1 });
    expect(holders).toEqual(Array(6).fill('Alice'));
    expect(job.tasks.uncovered).toEqual([]);
  });

  test('shows the last cell as uncovered if she does not know it', async () => {
    const { holders, job } = await start(['e1', 'e5'], { people: 1 });
    expect(holders).toEqual([...Array(5).fill('Alice'), 'nobody']);
    expect(job.tasks.uncovered).toMatchObject([
      { cellCount: 1, reason: 'No validator in the job knows these cells of Sal.' },
    ]);
  });

  test('is shared by what each knows when there is no budget', async () => {
    expect((await start(['e6', 'e6'], {})).holders).toEqual(['Bob', 'Bob', 'Sam', 'Sam', 'Sam', 'Alice']);
  });
});

test('Equation 1: two right reports among four validated cells make 2/4', async () => {
  const table = await employees();
  const [alice, ben] = [await table.join('Alice', 'dataUser'), await table.join('Ben', 'validator')];
  for (const row of [2, 5]) await alice.report(row, SAL);
  for (const row of [2, 5]) await ben.judge(row, SAL, 'wrong');
  for (const row of [0, 1]) await ben.judge(row, SAL, 'right');
  expect(await listExpertise(ada, table)).toMatchObject([
    { name: 'Alice', kind: 'detect', correct: 2, judged: 2, shareOfValidated: 2 / 4, quality: { share: 1 } },
  ]);
});

describe.each(['one job', 'two overlapping jobs'])('§5, in %s', (shape) => {
  const ANSWERS = { baran: [[{ row: 0, after: 'Leek' }]] };

  async function start(strategy) {
    const table = await importForTeam(ada, [['City'], ['Leak'], ['Bth']]);
    const sam = await table.join('Sam', 'curator');
    if (shape === 'one job') await startTestJob(table, { repairers: named('baran', sam), strategy });
    else {
      await startTestJob(table, { repairers: named(sam), strategy });
      await startTestJob(table, { repairers: named('baran') });
    }
    expect(await routed(table), 'the program goes first').toEqual([]);
    return { table, sam };
  }

  test('cost first gives people only what no program repaired', async () => {
    const { table } = await start('cost');
    expect(await routed(table, ANSWERS)).toEqual(['Sam: repair 0/1']);
    expect(await table.rows()).toEqual([['Leek'], ['Bth']]);
  });

  test('quality first gives people the last word', async () => {
    const { table, sam } = await start('quality');
    expect(await routed(table, ANSWERS)).toEqual(['Sam: repair 0/0', 'Sam: repair 0/1']);
    expect(await table.rows()).toEqual([['Leek'], ['Bth']]);
    await sam.set(0, 0, 'Leeds');
    await sam.set(1, 0, 'Bath');
    await startTestJob(table, { repairers: named('baran') });
    expect(await routed(table, ANSWERS)).toEqual([]);
    expect(await table.rows()).toEqual([['Leeds'], ['Bath']]);
  });
});
