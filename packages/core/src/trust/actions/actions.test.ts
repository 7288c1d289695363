import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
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
  tasksOf,
} from '../../testing';
import {
  ANSWERS,
  FAULTY,
  PROGRAMS,
  repaired,
  rule,
  SOUND,
  stateOf,
  TOWNS,
  towns,
} from '../../testing/test-towns';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();
const { db } = ada;

const sample = (table, strategy, verdicts, more) =>
  startTestJob(table, { validators: ANYONE, sampling: { strategy, verdicts }, ...more });

test('an investigation asks about the suspect’s repairs, one by one', async () => {
  const { table, factorId } = await repaired(ada);
  await useCases.checkSource(ada, { factorId, jobId: randomUUID(), strategy: 'isolate', verdicts: 10 });
  expect(await routed(table)).toEqual(['Jen: validate 0/2', 'Jen: validate 0/3', 'Jen: validate 0/4']);
});

test('a second opinion goes to someone else, is blind, and counts against both if they differ', async () => {
  const { table, jen } = await repaired(ada);
  const kim = await table.join('Kim', 'validator');
  await jen.judge(3, 0, 'accept');
  await sample(table, 'second', 5);
  expect(await routed(table)).toEqual(['Kim: validate 0/3']);
  const address = { tableId: table.tableId, columnId: table.columnIds[0], row: 3 };
  const seen = (person) =>
    Promise.all([useCases.getCell(person, address), useCases.getProvenance(person, address)]).then(
      JSON.stringify,
    );
  expect(await seen(ada)).toContain('Jen');
  expect(await seen(kim.person)).not.toContain('Jen');
  await kim.judge(3, 0, 'overturn');
  expect(await scoresOf(table)).toEqual(['Jen: validate Town 0/1', 'Kim: validate Town 0/1']);
});

test('an outcome names every rule that flagged its cell, in any run, and follows an undo', async () => {
  const { table, jen } = await repaired(ada);
  await startTestJob(table, { detectors: named('raha') });
  await settle(table, { raha: [[{ row: 0, factors: [rule('Later')] }]] });
  const { version } = await jen.judge(0, 0, 'accept');
  const [outcome] = await db.outcome.findMany({ where: { columnId: table.columnIds[0] } });
  const factors = await db.factor.findMany({ where: { id: { in: outcome.factorIds } } });
  expect(factors.map(({ name }) => name).sort()).toEqual(['Baran', 'Later', 'Raha', 'Sound']);
  expect(outcome).toMatchObject({ isRepair: true, isRight: true });
  await table.undo(version);
  expect(await db.outcome.count({ where: { columnId: table.columnIds[0] } })).toBe(0);
});

test('undoing a source takes back its repairs and flags in one step, but not what people have found right', async () => {
  const { table, jen, factorId } = await repaired(ada);
  await jen.judge(2, 0, 'accept');
  expect(await useCases.previewUndo(ada, { factorId })).toMatchObject({
    repairCount: 2,
    flagCount: 1,
    keptCount: 1,
    examples: [{ row: 3, value: 'T3', restored: 't3' }, { row: 4 }],
  });
  expect(await useCases.undoSource(ada, { factorId, idempotencyKey: randomUUID() })).toEqual({
    repairCount: 2,
    flagCount: 1,
  });
  expect(await towns(table)).toEqual(['T0', 'T1', 'T2', 't3', 't4']);
  expect([(await table.cell(3, 0)).status, (await table.cell(5, 0)).status]).toEqual([null, null]);

  await startTestJob(table, PROGRAMS);
  await settle(table, ANSWERS);
  expect(await towns(table)).toEqual(['T0', 'T1', 'T2', 't3', 't4']);
  await table.undo();
  expect(await towns(table)).toEqual(['T0', 'T1', 'T2', 'T3', 'T4']);
});

test('what rests on a suspended rule is dropped until it is reinstated', async () => {
  const { table, factorId } = await repaired(ada);
  const found = [
    [
      { row: 7, after: 'T7', factors: [FAULTY] },
      { row: 8, after: 'T8', factors: [SOUND] },
    ],
  ];
  async function runWhile(isSuspended) {
    await useCases.suspendSource(ada, { factorId, isSuspended });
    await startTestJob(table, PROGRAMS);
    await settle(table, { raha: found, baran: found });
    return (await table.rows()).slice(7, 9).map(([town]) => town);
  }
  expect(await runWhile(true)).toEqual(['t7', 'T8']);
  expect(await runWhile(false)).toEqual(['T7', 'T8']);
});

test('provenance names the cells read and who vouched for them, and overturning one reopens the repair', async () => {
  const table = await importForTeam(ada, TOWNS);
  const [jen, kim] = [await table.join('Jen', 'validator'), await table.join('Kim', 'curator')];
  await kim.set(1, 0, 't1');
  const found = [[0, 6].map((row) => ({ row, after: 't1', groupColumns: [1], factors: [SOUND] }))];
  await startTestJob(table, PROGRAMS);
  await settle(table, { raha: found, baran: found });
  const provenance = await useCases.getProvenance(ada, {
    tableId: table.tableId,
    columnId: table.columnIds[0],
    row: 0,
  });
  expect(provenance).toMatchObject({
    before: 't0',
    after: 't1',
    cellsRead: { rows: [1, 2, 3, 4], people: ['Kim'] },
  });
  expect(provenance.factors.map(({ name }) => name)).toEqual(['Raha', 'Baran', 'Sound']);

  // Row 6 has the same value, from another group.
  const { version } = await jen.judge(1, 0, 'wrong');
  expect(await routed(table)).toEqual(['Jen: validate 0/0', 'Kim: repair 0/1']);
  await table.undo(version);
  expect(await routed(table)).toEqual([]);
  await jen.judge(6, 1, 'wrong');
  expect(await routed(table)).toEqual(['Jen: validate 0/6', 'Kim: repair 1/6']);
});

test('a proposal that a curator took is undone with its rule, which the history does not name', async () => {
  const table = await importForTeam(ada, TOWNS);
  const kim = await table.join('Kim', 'curator');
  await startTestJob(table, { ...PROGRAMS, validators: ANYONE });
  await settle(table, ANSWERS);
  await kim.set(3, 0, 'T3');
  const { id: factorId } = await db.factor.findFirstOrThrow({
    where: { tableId: table.tableId, key: FAULTY.key },
  });
  await useCases.undoSource(ada, { factorId, idempotencyKey: randomUUID() });
  expect((await towns(table))[3]).toBe('t3');
  expect((await useCases.listChangesets(ada, table)).changesets[0].summary).toMatch(/of a rule$/);
});

test.each(['again', 'isolate'])('%s waits, and says why, while nobody can validate', async (strategy) => {
  const table = await importForTeam(ada, TOWNS);
  const kim = await table.join('Kim', 'curator', 'validator');
  await kim.set(0, 0, 'T0');
  const { id: factorId } = await db.factor.findFirstOrThrow({
    where: { tableId: table.tableId, name: 'Kim' },
  });
  const { jobId } = await useCases.checkSource(ada, { factorId, jobId: randomUUID(), strategy, verdicts: 5 });
  await settle(table);
  expect(await openTasks(table)).toMatchObject([
    { holder: 'nobody', reason: 'It is the own work of every validator who could take it.' },
  ]);
  expect(await stateOf(ada, jobId)).toBe('running');
  const { person } = await table.join('Jen');
  const holder = { userId: person.actor.id };
  await useCases.setRoles(table.person, { datasetId: table.datasetId, holder, roles: { validator: true } });
  expect(await routed(table)).toEqual(['Jen: validate 0/0']);
});

const factorNamed = async ({ tableId }, name) =>
  (await db.factor.findFirstOrThrow({ where: { tableId, name } })).id;
const takeBack = (factorId) => useCases.undoSource(ada, { factorId, idempotencyKey: randomUUID() });

test('undoing a source takes back all its writes in a cell, down to one that was found right', async () => {
  const table = await importForTeam(ada, TOWNS);
  const [kim, jen] = [await table.join('Kim', 'curator'), await table.join('Jen', 'validator')];
  for (const row of [0, 1, 2]) await kim.set(row, 0, 'first');
  await jen.judge(1, 0, 'accept');
  for (const row of [0, 1]) await kim.set(row, 0, 'second');
  const later = await table.set(2, 0, 'later');
  const factorId = await factorNamed(table, 'Kim');
  expect((await useCases.previewUndo(ada, { factorId })).examples).toMatchObject([
    { row: 0, value: 'second', restored: 't0' },
    { row: 1, value: 'second', restored: 'first' },
  ]);
  expect(await takeBack(factorId)).toEqual({ repairCount: 4, flagCount: 0 });
  expect((await towns(table)).slice(0, 3)).toEqual(['t0', 'first', 'later']);
  await table.undo(later.version);
  expect((await towns(table))[2]).toBe('t2');
});

test('undoing a person’s repair leaves a program’s flag, and its job asks again', async () => {
  const table = await importForTeam(ada, TOWNS);
  const kim = await table.join('Kim', 'curator');
  await startTestJob(table, { detectors: named('raha'), repairers: ANYONE });
  await settle(table, { raha: [[{ row: 0 }, { row: 1 }]] });
  await kim.set(0, 0, 'T0');
  await takeBack(await factorNamed(table, 'Kim'));
  expect((await table.cell(0, 0)).status).toBe('flagged');
  expect(await routed(table)).toEqual(['Kim: repair 0/0', 'Kim: repair 0/1']);
});

test('undoing a rule takes its flag from a cell and leaves another rule’s', async () => {
  const table = await importForTeam(ada, TOWNS);
  for (const factor of [FAULTY, SOUND]) {
    await startTestJob(table, { detectors: named('raha') });
    await settle(table, { raha: [[{ row: 0, factors: [factor] }]] });
  }
  expect(await takeBack(await factorNamed(table, 'Faulty'))).toEqual({ repairCount: 0, flagCount: 1 });
  expect((await table.cell(0, 0)).status).toBe('flagged');
  await takeBack(await factorNamed(table, 'Sound'));
  expect((await table.cell(0, 0)).status).toBeNull();
});

test('undoing a source reopens the finished job that counted on its repair, and no other', async () => {
  const table = await importForTeam(ada, TOWNS);
  const kim = await table.join('Kim', 'curator');
  const jobOn = (column) =>
    startTestJob(table, { cells: [cellsOf(table, [column])], detectors: named('raha'), repairers: ANYONE });
  const jobIds = [await jobOn(0), await jobOn(1)];
  await settle(table, { raha: [[{ row: 0 }], [{ row: 0 }]] });
  await kim.set(0, 0, 'T0');
  await table.set(0, 1, 'C');
  await settle(table);
  expect(await Promise.all(jobIds.map((jobId) => stateOf(ada, jobId)))).toEqual(['done', 'done']);
  await takeBack(await factorNamed(table, 'Kim'));
  expect(await Promise.all(jobIds.map((jobId) => stateOf(ada, jobId)))).toEqual(['running', 'done']);
  expect(await routed(table)).toEqual(['Kim: repair 0/0']);
});

test.each(['again', 'isolate'])('%s says why it ended when no repair was left to check', async (strategy) => {
  const { table, jen, factorId } = await repaired(ada);
  const check = async () =>
    (await useCases.checkSource(ada, { factorId, jobId: randomUUID(), strategy, verdicts: 1 })).jobId;
  const answered = await check();
  await settle(table);
  await jen.judge((await tasksOf(jen))[0].row, 0, 'overturn');
  await settle(table);
  expect((await useCases.getJob(ada, { jobId: answered })).run).toMatchObject({
    state: 'done',
    endNote: null,
  });
  await takeBack(factorId);
  const jobId = await check();
  await settle(table);
  expect((await useCases.getJob(ada, { jobId })).run).toMatchObject({
    state: 'done',
    endNote: 'It found nothing for a validator to check.',
  });
});
