import { useCases } from '@emend/core';
import { ANSWERS, ANYONE, importForTeam, named, setUpFile, startTestJob, tasksOf } from '@emend/core/testing';
import { expect, test } from 'vitest';
import { CLEAN, DIRTY, HEADER, LABELLED_ROWS } from './testing/parcels';
import { workUntilIdle } from './testing/work-until-idle';

const { services, ada } = await setUpFile();
const WEIGHT = 2;
const weights = (rows) => rows.map((row) => row[WEIGHT]);

async function labelledTable() {
  const table = await importForTeam(ada, [HEADER, ...DIRTY]);
  for (const row of LABELLED_ROWS)
    await table.label(
      row,
      CLEAN[row].map((value) => ({ kind: 'corrected', value })),
    );
  return table;
}

test('the joint model’s repairs reach a validator as patterns, and change cells when accepted', async () => {
  const table = await labelledTable();
  const val = await table.join('Val', 'validator');
  const before = await table.rows();
  const jobId = await startTestJob(table, {
    detectors: named('joint'),
    repairers: named('joint'),
    validators: ANYONE,
    labelRows: LABELLED_ROWS.length,
  });
  await workUntilIdle(services);
  expect(await table.rows()).toEqual(before);
  const tasks = await tasksOf(val);
  expect(tasks.some(({ rows }) => rows.length > 1)).toBe(true);
  for (const { id: taskId, rows: inspected } of tasks) {
    await useCases.judgePattern(val.person, {
      ...(await table.write()),
      taskId,
      inspected,
      ...ANSWERS.accept,
    });
  }
  await workUntilIdle(services);
  expect(await table.rows()).toEqual(CLEAN);
  expect((await useCases.getJob(ada, { jobId })).run.state).toBe('done');
});

test('Baran repairs what Raha flags', async () => {
  const table = await labelledTable();
  await startTestJob(table, { detectors: named('raha'), repairers: named('baran') });
  await workUntilIdle(services);
  expect(weights(await table.rows())).toEqual(weights(CLEAN));
  const [{ factors, isByProgram }] = (await table.cell(8, WEIGHT)).history;
  expect(isByProgram).toBe(true);
  expect(factors.map(({ name }) => name)).toEqual(expect.arrayContaining(['Raha', 'Baran']));
});

test('a program repairs the cell that a person reports, and no other', async () => {
  const table = await labelledTable();
  const dee = await table.join('Dee', 'dataUser');
  await startTestJob(table, { detectors: ANYONE, repairers: named('joint') });
  const expected = weights(await table.rows()).with(8, CLEAN[8][WEIGHT]);
  await dee.report(8, WEIGHT);
  await workUntilIdle(services);
  expect(weights(await table.rows())).toEqual(expected);
  expect(await useCases.listReports(dee.person, {})).toMatchObject([
    { outcome: 'repaired', isValidated: false },
  ]);
});
