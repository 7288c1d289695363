import { expect, test } from 'vitest';
import {
  ANYONE,
  importForTeam,
  named,
  openTasks,
  routed,
  settle,
  setUpFile,
  startTestJob,
  tasksOf,
} from '../../testing';
import { ANSWERS, PROGRAMS, repaired, stateOf, TOWNS, towns } from '../../testing/test-towns';
import * as useCases from '../../use-cases';

const { ada } = await setUpFile();
const { db } = ada;

const sample = (table, strategy, verdicts, more) =>
  startTestJob(table, { validators: ANYONE, sampling: { strategy, verdicts }, ...more });

test.each([
  ['broad', 2],
  ['doubtful', 1],
])('%s asks first about row %i, and ends with its budget', async (strategy, row) => {
  const { table, jen } = await repaired(ada);
  const jobId = await sample(table, strategy, 1);
  expect(await routed(table)).toEqual([`Jen: validate 0/${row}`]);
  await jen.judge(row, 0, 'accept');
  expect(await routed(table)).toEqual([]);
  expect(await stateOf(ada, jobId)).toBe('done');
});

test('a job that samples applies its repairs, plans for its sample, and asks for no more', async () => {
  const table = await importForTeam(ada, TOWNS);
  const jen = await table.join('Jen', 'validator');
  const jobId = await sample(table, 'broad', 4, PROGRAMS);
  await settle(table, ANSWERS);
  expect(await towns(table)).toEqual(['T0', 'T1', 'T2', 'T3', 'T4']);
  const { definition } = await useCases.getJob(ada, { jobId });
  const again = { datasetId: table.datasetId, definition: { ...definition, detectors: [], repairers: [] } };
  const { taskCount, sharedCount } = (await useCases.planJob(ada, again)).plans.quality;
  expect(taskCount + sharedCount).toBe(4);
  let verdicts = 0;
  for (let [task] = await tasksOf(jen); task; [task] = await tasksOf(jen)) {
    await jen.judge(task.row, 0, 'accept');
    await settle(table);
    verdicts++;
  }
  expect([verdicts, await stateOf(ada, jobId)]).toEqual([4, 'done']);
});

test('an audit draws from all cells, and only its verdicts count as random', async () => {
  const { table, jen } = await repaired(ada);
  await jen.judge(0, 0, 'accept');
  const kim = await table.join('Kim', 'validator');
  await sample(table, 'audit', 20);
  await settle(table);
  const tasks = await openTasks(table);
  expect(tasks).toHaveLength(20);
  expect(tasks[0]).toMatchObject({ row: 0, column: 0, holder: 'Kim' });
  await kim.judge(0, 0, 'accept');
  await kim.judge(9, 1, 'wrong');
  await jen.judge(9, 1, 'right');
  const verdicts = await db.verdict.findMany({
    where: { columnId: { in: table.columnIds } },
    orderBy: { version: 'asc' },
  });
  expect(verdicts.map(({ isRandom }) => isRandom)).toEqual([false, true, true, false]);
});

test('a random sample accepts a pattern with a stated bound, and the ledger says which cells were seen', async () => {
  const rows = [...Array(200).keys()];
  const table = await importForTeam(ada, [['Town'], ...rows.map((row) => [`t${row}`])]);
  const jen = await table.join('Jen', 'validator');
  await startTestJob(table, { repairers: named('baran'), validators: ANYONE });
  await settle(table, { baran: [rows.map((row) => ({ row, after: `T${row}` }))] });
  const [{ id: taskId }] = await tasksOf(jen);
  const inspected = (await useCases.getTask(jen.person, { taskId, sampleSize: 59 })).sample.map(
    ({ row }) => row,
  );
  const { summary } = await useCases.judgePattern(jen.person, {
    ...(await table.write()),
    taskId,
    inspected,
    isOldWrong: true,
    isNewRight: true,
  });
  expect(summary).toBe(
    'Validated the repair of 200 cells after looking at 59: at most 4% are wrong, at 95% confidence',
  );
  const unseen = rows.find((row) => !inspected.includes(row));
  expect((await table.cell(inspected[0], 0)).history[0].inspection).toBe('inspected');
  expect((await table.cell(unseen, 0)).history[0].inspection).toBe('byPattern');
  expect(await db.outcome.count({ where: { columnId: table.columnIds[0] } })).toBe(59);
});

test('an audit counts a cell that was repaired after the draw as it was drawn', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  const jen = await table.join('Jen', 'validator');
  await sample(table, 'audit', 1);
  await settle(table);
  await table.set(0, 0, 'A');
  await jen.judge(0, 0, 'accept');
  expect(JSON.stringify(await useCases.getAudits(ada, table))).toContain('"sampled":1,"wrong":1');
});

test('a verdict on a pattern does not answer for the audit’s cells that nobody looked at', async () => {
  const table = await importForTeam(ada, [['Town'], ['a'], ['b']]);
  const jen = await table.join('Jen', 'validator');
  await startTestJob(table, { repairers: named('baran'), validators: ANYONE });
  await settle(table, { baran: [[0, 1].map((row) => ({ row, after: 'z' }))] });
  await sample(table, 'audit', 2);
  await settle(table);
  const [{ id: taskId }] = await tasksOf(jen);
  const answer = { taskId, inspected: [0], isOldWrong: true, isNewRight: true };
  await useCases.judgePattern(jen.person, { ...(await table.write()), ...answer });
  await table.join('Kim', 'validator');
  expect(await routed(table)).toEqual(['Kim: validate 0/1']);
});

test.each([
  ['isolate', ['Kim: validate 0/1']],
  ['broad', ['Kim: validate 0/1']],
  ['again', []],
])('after another job’s verdict on a pattern, %s has %j left', async (strategy, left) => {
  const table = await importForTeam(ada, [['Town'], ['a'], ['b']]);
  const jen = await table.join('Jen', 'validator');
  await startTestJob(table, { repairers: named('baran') });
  await settle(table, { baran: [[0, 1].map((row) => ({ row, after: 'z' }))] });
  await startTestJob(table, { validators: ANYONE });
  await settle(table);
  await sample(table, strategy, 2);
  await settle(table);
  const [{ id: taskId }] = await tasksOf(jen);
  const answer = { taskId, inspected: [0], isOldWrong: true, isNewRight: true };
  await useCases.judgePattern(jen.person, { ...(await table.write()), ...answer });
  await table.join('Kim', 'validator');
  expect(await routed(table)).toEqual(left);
});
