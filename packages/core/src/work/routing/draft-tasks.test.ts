import { describe, expect, test } from 'vitest';
import {
  ANSWERS,
  ANYONE,
  named,
  routed,
  scoresOf,
  settle,
  setUpFile,
  startTestJob,
  tasksOf,
} from '../../testing';
import { getJob, getTask, judgePattern, repairPattern } from '../../use-cases';

import { BY_JOINT, FINDS_ONE, FINDS_THREE, JOINT, smallTeam, values } from './testing/small-team';

const { ada } = await setUpFile();
const { setUp } = smallTeam(ada);

test('flags of several detectors make one task, and the repair keeps all their sources', async () => {
  const { table, dee, sam } = await setUp();
  await startTestJob(table, { detectors: named('joint', 'raha', dee), repairers: ANYONE });
  await dee.report(0, 0);
  const flag = [[{ row: 0, factors: [] }]];
  expect(await routed(table, { joint: flag, raha: flag })).toEqual(['Sam: repair 0/0']);
  expect((await table.cell(0, 0)).openFlags).toHaveLength(3);
  await sam.set(0, 0, 'A');
  const [{ factors }] = (await table.cell(0, 0)).history;
  expect(factors.map(({ name }) => name).sort()).toEqual(['Dee', 'Joint model', 'Raha', 'Sam']);
});

describe('proposals that differ', () => {
  const DISAGREE = { ...FINDS_ONE, baran: [[{ row: 0, after: 'Z' }]] };

  test('make one task that shows them all', async () => {
    const { table, val } = await setUp();
    await startTestJob(table, { repairers: named('joint', 'baran'), validators: ANYONE });
    expect(await routed(table, DISAGREE)).toEqual(['Val: validate 0/0']);
    expect((await val.cell(0, 0)).subject.newValues.toSorted()).toEqual(['A', 'Z']);
    await expect(val.judge(0, 0, 'accept')).rejects.toThrow('Choose which');
    await val.judge(0, 0, 'accept', { chosen: 'Z' });
    expect([await routed(table), await values(table)]).toEqual([[], 'Zbc']);
  });

  test('go to a curator even when the job names no person', async () => {
    const { table } = await setUp();
    await startTestJob(table, { repairers: named('joint', 'baran'), strategy: 'cost' });
    expect([await routed(table, DISAGREE), await values(table)]).toEqual([['Sam: repair 0/0'], 'abc']);
  });
});

describe('a pattern', () => {
  test('is one task, can be answered in part, and scores only what was looked at', async () => {
    const { table, sam, val } = await setUp();
    await startTestJob(table, { detectors: JOINT, repairers: named('joint', sam), validators: ANYONE });
    expect(await routed(table, FINDS_THREE)).toEqual(['Sam: repair 0/0,1,2']);
    const [{ id: taskId }] = await tasksOf(sam);
    expect(await getTask(sam.person, { taskId })).toMatchObject({ pattern: 'Fix', cellCount: 3 });

    const request = { ...(await table.write()), taskId, take: 'new', except: [2] };
    const answer = await repairPattern(sam.person, request);
    expect(await repairPattern(sam.person, request), 'sent again').toEqual(answer);
    expect(await routed(table)).toEqual(['Val: validate 0/0,1', 'Sam: repair 0/2']);

    const [{ id }] = await tasksOf(val);
    await judgePattern(val.person, {
      ...(await table.write()),
      taskId: id,
      inspected: [1],
      ...ANSWERS.accept,
    });
    expect([await routed(table), await values(table)]).toEqual([['Sam: repair 0/2'], 'ABc']);
    expect(await scoresOf(table)).toEqual(['Sam: repair Town 1/1']);
    expect((await table.cell(0, 0)).history[0].inspection).toBe('byPattern');
  });

  test('that is answered cell by cell uses the budget once, whichever answer is undone', async () => {
    const { table, val } = await setUp();
    const jobId = await startTestJob(table, { ...BY_JOINT, validators: ANYONE });
    await settle(table, FINDS_THREE);
    for (const row of [0, 1, 2]) await val.judge(row, 0, 'accept');
    for (const left of [['0/2'], ['0/1', '0/2']]) {
      await val.undo();
      expect(await routed(table)).toEqual(left.map((cell) => `Val: validate ${cell}`));
      const { tasks } = await getJob(ada, { jobId });
      expect(tasks).toMatchObject({ cellCount: 3, minutes: expect.closeTo(3 / 6) });
    }
  });

  test('loses a cell that someone repairs in another way', async () => {
    const { table, sam } = await setUp();
    const jobId = await startTestJob(table, { ...BY_JOINT, validators: ANYONE });
    expect(await routed(table, FINDS_THREE)).toEqual(['Val: validate 0/0,1,2']);
    await sam.set(0, 0, 'other');
    expect(await routed(table)).toEqual(['Val: validate 0/0', 'Val: validate 0/1,2']);
    expect((await getJob(ada, { jobId })).tasks.minutes, 'ten seconds a cell').toBeCloseTo(3 / 6);
  });
});

test('in a protected column no program changes a cell, and every repair is inspected on its own', async () => {
  const { table, sam } = await setUp();
  await table.setColumn(0, { isProtected: true });
  await startTestJob(table, BY_JOINT);
  const answers = { joint: [FINDS_THREE.joint[0].slice(0, 2)] };
  expect(await routed(table, answers)).toEqual(['Val: validate 0/0', 'Val: validate 0/1']);
  await sam.set(2, 0, 'C');
  expect(await routed(table)).toEqual([0, 1, 2].map((row) => `Val: validate 0/${row}`));
  expect(await values(table)).toBe('abC');
});
