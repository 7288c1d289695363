import { describe, expect, test } from 'vitest';
import {
  ANYONE,
  importForTeam,
  named,
  openTasks,
  routed,
  scoresOf,
  settle,
  setUpFile,
  startTestJob,
} from '../../testing';
import { claimTask, listReports, setJobState } from '../../use-cases';

const { ada } = await setUpFile();

async function setUp() {
  const table = await importForTeam(ada, [['Town'], ['a'], ['b'], ['c'], ['d']]);
  const [dee, sam, val] = await Promise.all([
    table.join('Dee', 'dataUser'),
    table.join('Sam', 'curator'),
    table.join('Val', 'validator'),
  ]);
  return { table, dee, sam, val };
}

test('a repair that is sent back needs a reason, returns to its author, and does not count against the report', async () => {
  const { table, dee, sam, val } = await setUp();
  await dee.report(0, 0);
  await settle(table);
  await sam.set(0, 0, 'x');
  await table.join('Abe', 'curator');
  await settle(table);
  await expect(val.judge(0, 0, 'sendBack', { note: ' ' })).rejects.toThrow('Say why');
  await val.judge(0, 0, 'sendBack');
  expect(await routed(table)).toEqual(['Sam: repair 0/0']);
  expect((await openTasks(table))[0].reason).toContain('Sent back');
  expect(await sam.cell(0, 0)).toMatchObject({ value: 'a', status: 'flagged' });
  expect(await scoresOf(table)).toEqual(['Dee: detect Town 1/1', 'Sam: repair Town 0/1']);

  await sam.set(0, 0, 'A');
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
  await val.judge(0, 0, 'accept');
  expect(await routed(table)).toEqual([]);
  expect(await scoresOf(table)).toEqual(
    expect.arrayContaining(['Dee: detect Town 1/1', 'Sam: repair Town 1/2']),
  );
});

test('an overturn restores the old value, and marks down the report, the repair and both sides of the dispute', async () => {
  const { table, dee, sam, val } = await setUp();
  await dee.report(0, 0);
  await sam.set(0, 0, 'A');
  await val.judge(0, 0, 'accept');
  await (await table.join('Wes', 'validator')).judge(0, 0, 'overturn');
  expect([await routed(table), (await table.cell(0, 0)).value]).toEqual([[], 'a']);
  expect(await scoresOf(table)).toEqual([
    'Dee: detect Town 0/1',
    'Sam: repair Town 0/1',
    'Val: validate Town 0/1',
    'Wes: validate Town 0/1',
  ]);
});

test('nobody validates their own repair, label, report or verdict, nor is asked to: not even an admin', async () => {
  const table = await importForTeam(ada, [['Town'], ['a'], ['b'], ['c'], ['d'], ['e']]);
  await table.set(0, 0, 'A');
  await table.label(1, [{ kind: 'right' }]);
  await table.report(2, 0);
  await table.judge(3, 0, 'right');
  for (const row of [0, 1, 2, 3])
    await expect(table.judge(row, 0, 'accept')).rejects.toThrow('your own work');
  await setJobState(ada, { jobId: table.datasetId, state: 'paused' });
  await startTestJob(table, { validators: named(table) });
  expect(await routed(table)).toEqual([
    ...[0, 1, 2].map((row) => `nobody: validate 0/${row}`),
    'Ada: validate 0/4',
  ]);
  expect((await openTasks(table))[0].reason).toContain('own work');
});

test('a verdict on a repair that has changed since it was seen is refused', async () => {
  const { sam, val } = await setUp();
  const { version } = await sam.set(0, 0, 'A');
  await sam.set(0, 0, 'B');
  await expect(val.judge(0, 0, 'accept', { basedOn: version })).rejects.toMatchObject({ code: 'conflict' });
});

describe('reports', () => {
  test('are queued by their authors’ expertise, which adds up', async () => {
    const { table, dee, sam, val } = await setUp();
    const eve = await table.join('Eve', 'dataUser');
    await dee.report(0, 0);
    await val.judge(0, 0, 'right');
    for (const [person, row] of [
      [dee, 1],
      [eve, 2],
      [dee, 3],
      [eve, 3],
    ])
      await person.report(row, 0);
    await expect(eve.report(3, 0)).rejects.toThrow('already reported');
    await settle(table);
    const [tasks, passed] = [await openTasks(table), []];
    for (const _ of tasks) passed.push((await claimTask(sam.person, { kind: 'repair', passed })).taskId);
    expect(passed.map((taskId) => tasks.find(({ id }) => id === taskId).row)).toEqual([3, 2, 1]);
  });

  test('show their authors what came of them', async () => {
    const { table, dee, sam, val } = await setUp();
    for (const row of [0, 1, 2, 3]) await dee.report(row, 0);
    await sam.set(1, 0, 'B');
    await val.judge(2, 0, 'right');
    await val.judge(3, 0, 'wrong');
    await settle(table);
    expect((await listReports(dee.person, {})).reverse()).toMatchObject([
      { outcome: 'open', holder: 'Sam' },
      { outcome: 'repaired', isValidated: false, reported: 'b', value: 'B', holder: 'Val' },
      { outcome: 'kept', isValidated: true, holder: null },
      { outcome: 'upheld', holder: 'Sam' },
    ]);
  });

  test('outlive the job that took them', async () => {
    const { table, dee, sam } = await setUp();
    const jobId = await startTestJob(table, { detectors: ANYONE });
    await dee.report(0, 0);
    expect(await routed(table)).toEqual([]);
    await setJobState(ada, { jobId, state: 'cancelled' });
    expect(await routed(table)).toEqual(['Sam: repair 0/0']);
    await sam.set(0, 0, 'A');
    expect(await routed(table)).toEqual(['Val: validate 0/0']);
  });
});
