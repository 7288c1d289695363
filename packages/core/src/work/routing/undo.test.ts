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
  tasksOf,
} from '../../testing';
import { getJob, listChangesets, setJobState } from '../../use-cases';

import { BY_JOINT, FINDS_ONE, FINDS_THREE, JOINT, smallTeam, values } from './testing/small-team';

const { ada } = await setUpFile();
const { setUp, stateOf } = smallTeam(ada);

describe('an undo', () => {
  test('of a verdict, a repair and a report puts the work back, step by step', async () => {
    const { table, dee, sam, val } = await setUp();
    const steps = [() => dee.report(0, 0), () => sam.set(0, 0, 'A'), () => val.judge(0, 0, 'accept')];
    const before = [];
    for (const step of steps) {
      before.push([await routed(table), await values(table), await scoresOf(table)]);
      await step();
    }
    expect(before.map(([tasks]) => tasks)).toEqual([[], ['Sam: repair 0/0'], ['Val: validate 0/0']]);
    expect([await routed(table), await scoresOf(table)]).toEqual([
      [],
      ['Dee: detect Town 1/1', 'Sam: repair Town 1/1'],
    ]);
    for (const person of [val, sam, dee]) {
      await person.undo();
      expect([await routed(table), await values(table), await scoresOf(table)]).toEqual(before.pop());
    }
  });

  test.each(['accept', 'sendBack', 'overturn'])('of the verdict %s asks for it again', async (answer) => {
    const { table, val } = await setUp();
    const jobId = await startTestJob(table, { ...BY_JOINT, validators: ANYONE });
    await settle(table, FINDS_ONE);
    await val.judge(0, 0, answer);
    await settle(table);
    expect(await stateOf(jobId)).toBe('done');
    await val.undo();
    expect([await routed(table), await values(table)]).toEqual([['Val: validate 0/0'], 'abc']);
    expect(await stateOf(jobId)).toBe('running');
  });

  test('of a program’s repair, proposal or flag is not done over by its job', async () => {
    const { table } = await setUp();
    const jobId = await startTestJob(table, BY_JOINT);
    await settle(table, FINDS_ONE);
    await expect(table.undo(), 'they are not the starter’s own').rejects.toThrow('nothing to undo');
    const steps = (await listChangesets(ada, table)).changesets.filter(({ kind }) => kind === 'program');
    expect(steps).toHaveLength(3);
    for (const { version } of steps) {
      await table.undo(version);
      expect([await routed(table, FINDS_ONE), await values(table), await stateOf(jobId)]).toEqual([
        [],
        'abc',
        'done',
      ]);
    }
    expect((await table.cell(0, 0)).status).toBeNull();
  });
});

test('a task that an undo brings back goes to whoever had it', async () => {
  const { table, dee, sam } = await setUp();
  await dee.report(0, 0);
  expect(await routed(table)).toEqual(['Sam: repair 0/0']);
  const [{ reason }] = await tasksOf(sam);
  await table.join('Abe', 'curator');
  await table.set(0, 0, 'A');
  await settle(table);
  await table.undo();
  expect(await routed(table)).toEqual(['Sam: repair 0/0']);
  expect(await tasksOf(sam)).toMatchObject([{ reason }]);
});

test('a task that its holder made their own work returns to them with the undo', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  const kim = await table.join('Kim', 'curator', 'validator');
  await startTestJob(table, { validators: ANYONE });
  await settle(table);
  await table.join('Abe', 'validator');
  await kim.set(0, 0, 'A');
  expect(await routed(table)).toEqual(['Abe: validate 0/0']);
  await kim.undo();
  expect(await routed(table)).toEqual(['Kim: validate 0/0']);
});

test('a cell that left a pattern returns to the pattern’s holder with the undo', async () => {
  const { table, sam } = await setUp();
  await startTestJob(table, { detectors: JOINT, repairers: [...JOINT, ...ANYONE] });
  expect(await routed(table, FINDS_THREE)).toEqual(['Sam: repair 0/0,1,2']);
  await table.join('Abe', 'curator');
  await table.set(0, 0, 'other');
  await settle(table);
  await table.undo();
  await settle(table);
  expect((await tasksOf(sam)).flatMap(({ rows }) => rows)).toEqual([0, 1, 2]);
});

test('a paused job gets back the task, and the budget, that an undo returns', async () => {
  const { table, val } = await setUp(['a', 'b']);
  const jobId = await startTestJob(table, { validators: ANYONE });
  const tasks = await routed(table);
  await setJobState(ada, { jobId, state: 'paused' });
  await val.judge(0, 0, 'right');
  await settle(table);
  await val.undo();
  expect(await routed(table)).toEqual(tasks);
  expect((await getJob(ada, { jobId })).tasks.minutes).toBeCloseTo(2 / 6);
});

test('the undo of a load gives a paused job its tasks back, with no need to ask its programs again', async () => {
  const table = await importForTeam(ada, [
    ['Id', 'Town'],
    ['1', 'a'],
  ]);
  await table.join('Sam', 'curator');
  const jobId = await startTestJob(table, { detectors: named('raha'), repairers: ANYONE });
  expect(await routed(table, { raha: [[], [{ row: 0 }]] })).toEqual(['Sam: repair 1/0']);
  await setJobState(ada, { jobId, state: 'paused' });
  const { version } = await table.reload([
    ['Id', 'Town'],
    ['1', 'b'],
  ]);
  expect(await routed(table)).toEqual([]);
  await table.undo(version);
  expect(await routed(table)).toEqual(['Sam: repair 1/0']);
});

test('the undo of a second label gives a paused job back the task that the label ended', async () => {
  const { table, sam } = await setUp(['a']);
  await sam.label(0, [{ kind: 'corrected', value: 'A' }]);
  const jobId = await startTestJob(table, { validators: ANYONE });
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
  await setJobState(ada, { jobId, state: 'paused' });
  const { version } = await sam.label(0, [{ kind: 'corrected', value: 'B' }]);
  await settle(table);
  await sam.undo(version);
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
});

test('the undo of a load returns a task to the job that had it, in a cell that the file left alone', async () => {
  const table = await importForTeam(ada, [
    ['Id', 'Town'],
    ['1', 'a'],
    ['2', 'b'],
  ]);
  await table.join('Sam', 'curator');
  const flags = { raha: [[], [{ row: 0 }]] };
  await startTestJob(table, { detectors: named('raha'), repairers: ANYONE });
  await settle(table, flags);
  await table.report(0, 1);
  const payers = async () => {
    await settle(table, flags);
    return (await openTasks(table)).map(({ jobRunId }) => jobRunId);
  };
  const before = await payers();
  const { version } = await table.reload([
    ['Id', 'Town'],
    ['1', 'a'],
    ['2', 'c'],
  ]);
  expect(await payers()).not.toEqual(before);
  await table.undo(version);
  expect(await payers()).toEqual(before);
});

test('what a program found in a load goes with its undo and returns with its redo, unless it was acted on', async () => {
  const file = (last: string) => [
    ['Id', 'Town'],
    ['1', 'a'],
    ['2', 'b'],
    ['3', 'c'],
    ['4', last],
  ];
  const table = await importForTeam(ada, file('d'));
  const sam = await table.join('Sam', 'curator');
  await table.join('Val', 'validator');
  const tasksIf = async (...rows: number[]) => {
    await settle(table, { raha: [[], rows.map((row) => ({ row }))] });
    return (await openTasks(table)).flatMap(({ kind, rows }) => rows.map((row) => `${kind} ${row}`)).sort();
  };
  await startTestJob(table, { detectors: named('raha'), repairers: ANYONE, validators: ANYONE });
  expect(await tasksIf(0)).toEqual(['repair 0']);
  const { version } = await table.reload(file('e'));
  expect(await tasksIf(0, 1, 2)).toEqual(['repair 0', 'repair 1', 'repair 2']);
  await sam.set(2, 1, 'x');
  await table.undo(version);
  expect(await tasksIf()).toEqual(['repair 0', 'validate 2']);
  await table.redo(version);
  expect(await tasksIf()).toEqual(['repair 0', 'repair 1', 'validate 2']);
});

test('what a program found in a load goes at once with its undo, though a later file is in force', async () => {
  const file = (last: string) => [
    ['Id', 'Town'],
    ['1', 'a'],
    ['2', last],
  ];
  const table = await importForTeam(ada, file('b'));
  await table.join('Sam', 'curator');
  const { version } = await table.reload(file('c'));
  const jobId = await startTestJob(table, { detectors: named('raha'), repairers: ANYONE });
  await settle(table, { raha: [[], [{ row: 0 }]] });
  await table.reload(file('d'));
  expect(await routed(table, {})).toEqual(['Sam: repair 1/0']);
  await table.undo(version);
  expect([await routed(table), await stateOf(jobId)]).toEqual([[], 'done']);
  await table.redo(version);
  expect(await routed(table)).toEqual(['Sam: repair 1/0']);
});

test('a paused job keeps its task through the undo of an edit that was made before it began', async () => {
  const { table, sam } = await setUp(['a']);
  const { version } = await sam.set(0, 0, 'A');
  const jobId = await startTestJob(table, { validators: ANYONE });
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
  await setJobState(ada, { jobId, state: 'paused' });
  await sam.undo(version);
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
});

test('a redo does not count as done the rest of a pattern that somebody else settled', async () => {
  const { table, sam } = await setUp();
  const jobId = await startTestJob(table, { detectors: JOINT, repairers: [...JOINT, ...ANYONE] });
  expect(await routed(table, FINDS_THREE)).toEqual(['Sam: repair 0/0,1,2']);
  const { version } = await sam.set(0, 0, 'A');
  for (const row of [1, 2]) await table.set(row, 0, 'other');
  await settle(table);
  await sam.undo(version);
  await sam.redo(version);
  await settle(table);
  expect((await getJob(ada, { jobId })).tasks.doneCount).toBe(1);
});
