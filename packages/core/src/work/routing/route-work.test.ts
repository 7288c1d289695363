import { describe, expect, test } from 'vitest';
import {
  ANYONE,
  cellsOf,
  importForTeam,
  named,
  openTasks,
  routed,
  settle,
  setUpFile,
  startTestJob,
} from '../../testing';
import { claimRows, getInbox, getJob } from '../../use-cases';

import { BY_JOINT, FINDS_ONE, JOINT, smallTeam, values } from './testing/small-team';

const { ada } = await setUpFile();
const { setUp, stateOf } = smallTeam(ada);

describe('a job with', () => {
  test.each([
    [
      'V alone checks the values',
      { validators: ANYONE },
      ['Val: validate 0/0', 'Val: validate 0/1'],
      'ab',
      null,
    ],
    ['D alone only flags', { detectors: JOINT }, [], 'ab', 'flagged'],
    [
      'D and V has the flags judged',
      { detectors: JOINT, validators: ANYONE },
      ['Val: validate 0/0'],
      'ab',
      'flagged',
    ],
    [
      'R alone suspects every cell',
      { repairers: ANYONE },
      ['Sam: repair 0/0', 'Sam: repair 0/1'],
      'ab',
      null,
    ],
    [
      'R and V has the repairs judged',
      { repairers: JOINT, validators: ANYONE },
      ['Val: validate 0/0'],
      'ab',
      'proposed',
    ],
    ['D and R applies, not validated', BY_JOINT, [], 'Ab', 'repaired'],
    [
      'D and a person as R asks them',
      { detectors: JOINT, repairers: ANYONE },
      ['Sam: repair 0/0'],
      'ab',
      'flagged',
    ],
    [
      'D, R and V waits for a verdict',
      { ...BY_JOINT, validators: ANYONE },
      ['Val: validate 0/0'],
      'ab',
      'proposed',
    ],
  ])('%s', async (_, definition, tasks, after, status) => {
    const { table } = await setUp(['a', 'b']);
    const jobId = await startTestJob(table, definition);
    expect(await routed(table, FINDS_ONE)).toEqual(tasks);
    expect(await values(table)).toBe(after);
    expect(await table.cell(0, 0)).toMatchObject({ status, isValidated: false });
    expect(await stateOf(jobId)).toBe(tasks.length > 0 ? 'running' : 'done');
  });

  test('nothing, no cell, or an agent unfit for its place is refused', async () => {
    const { table, dee } = await setUp();
    const none = cellsOf(table, [0], [{ column: table.columnIds[0], operator: 'is', value: 'z' }]);
    await expect(startTestJob(table, {})).rejects.toThrow('Choose who finds errors');
    await expect(startTestJob(table, { cells: [none], validators: ANYONE })).rejects.toThrow(
      'at least one cell',
    );
    await expect(startTestJob(table, { repairers: named(dee) })).rejects.toThrow('Dee cannot repair');
    await expect(startTestJob(table, { validators: JOINT })).rejects.toThrow('Joint model cannot validate');
  });

  test('R and V has nothing judged where the curator changed nothing', async () => {
    const { table, sam } = await setUp(['a', 'b']);
    await startTestJob(table, { repairers: ANYONE, validators: ANYONE });
    await settle(table);
    await sam.set(0, 0, 'a');
    await sam.set(1, 0, 'B');
    expect(await routed(table)).toEqual(['Val: validate 0/1']);
  });
});

test('overlapping jobs ask for a cell once, and the second takes over when the first is out of budget', async () => {
  const { table, val } = await setUp(['a', 'b']);
  const jobs = [
    await startTestJob(table, { validators: ANYONE, budget: { minutes: 0.2 } }),
    await startTestJob(table, { validators: ANYONE }),
  ];
  expect(await routed(table)).toEqual(['Val: validate 0/0', 'Val: validate 0/1']);
  expect(new Set((await openTasks(table)).map(({ jobRunId }) => jobRunId)).size).toBe(2);
  for (const row of [0, 1]) await val.judge(row, 0, 'right');
  await settle(table);
  expect(await Promise.all(jobs.map(stateOf))).toEqual(['done', 'done']);
});

test('a learning program waits for the rows that curators label between them', async () => {
  const { table, sam } = await setUp(['a', 'b', 'c', 'd', 'e']);
  const tom = await table.join('Tom', 'curator');
  const jobId = await startTestJob(table, { ...BY_JOINT, labelRows: 2 });
  await table.offer([1, 2, 3, 4]);
  for (const [index, curator] of [sam, tom].entries()) {
    await settle(table, FINDS_ONE);
    expect(await getJob(ada, { jobId })).toMatchObject({ programs: [], run: { state: 'running' } });
    expect((await getInbox(curator.person, {})).label).toMatchObject([{ rowCount: 2 - index }]);
    await curator.label((await claimRows(curator.person, table)).rows[0], [{ kind: 'right' }]);
  }
  await settle(table, FINDS_ONE);
  expect([await values(table), await stateOf(jobId)]).toEqual(['Abcde', 'done']);
});

test('a job that waits for labels does not hold up a report on its cells', async () => {
  const table = await importForTeam(ada, [['Town'], ['a'], ['b']]);
  await table.join('Kim', 'curator');
  await startTestJob(table, { detectors: named('joint'), repairers: named('joint'), labelRows: 2 });
  await table.report(0, 0);
  expect(await routed(table)).toEqual(['Kim: repair 0/0']);
});

test('a report that no program can repair goes to a curator', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  await table.join('Kim', 'curator');
  await startTestJob(table, { detectors: ANYONE, repairers: named('baran') });
  await table.report(0, 0);
  expect(await routed(table, {})).toEqual(['Kim: repair 0/0']);
});

test('a flag that a validator has upheld is not put to validators again', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  const jen = await table.join('Jen', 'validator');
  const [job, answers] = [{ detectors: named('raha'), validators: ANYONE }, { raha: [[{ row: 0 }]] }];
  await startTestJob(table, job);
  await settle(table, answers);
  await jen.judge(0, 0, 'wrong');
  await startTestJob(table, job);
  expect(await routed(table, answers)).toEqual([]);
});
