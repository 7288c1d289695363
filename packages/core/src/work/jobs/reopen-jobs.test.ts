import { expect, test } from 'vitest';
import {
  ANYONE,
  cellsOf,
  importForTeam,
  named,
  routed,
  settle,
  setUpFile,
  startTestJob,
} from '../../testing';
import { getJob } from '../../use-cases';

const { ada } = await setUpFile();

const stateOf = async (jobId) => (await getJob(ada, { jobId })).run.state;
const ANSWERS = { raha: [[{ row: 0 }]] };

/** The admin has no tasks, so all that they do is outside one. */
async function jobOnTowns(definition) {
  const table = await importForTeam(ada, [
    ['Town', 'Pay'],
    ['Hul', '1'],
  ]);
  await table.join('Kim', 'curator', 'validator');
  const jobId = await startTestJob(table, { cells: [cellsOf(table, [0])], ...definition });
  await settle(table, ANSWERS);
  return { table, jobId };
}

const edit = (table) => table.set(0, 0, 'Hull');
const judge = (table) => table.judge(0, 0, 'right');

test.each([
  ['flagged', { detectors: named('raha'), repairers: ANYONE }, edit, 'repair'],
  ['watched', { repairers: ANYONE }, edit, 'repair'],
  ['picked', { validators: ANYONE, sampling: { strategy: 'audit', verdicts: 1 } }, judge, 'validate'],
])('undoing work done outside a task reopens the job that %s the cell', async (_, definition, work, kind) => {
  const { table, jobId } = await jobOnTowns(definition);
  const { version } = await work(table);
  expect([await routed(table), await stateOf(jobId)]).toEqual([[], 'done']);
  await table.undo(version);
  expect([await routed(table), await stateOf(jobId)]).toEqual([[`Kim: ${kind} 0/0`], 'running']);
});

test('a finished job stays so when work on other cells, or after its end, is undone', async () => {
  const { table, jobId } = await jobOnTowns({ repairers: ANYONE });
  const elsewhere = await table.set(0, 1, '2');
  await edit(table);
  await settle(table);
  const later = await table.set(0, 0, 'Ely');
  for (const { version } of [elsewhere, later]) await table.undo(version);
  expect(await stateOf(jobId)).toBe('done');
});

test('a job that an undo finds no work for keeps the time at which it ended', async () => {
  const { table, jobId } = await jobOnTowns({ repairers: ANYONE });
  const { version } = await table.set(0, 0, 'Ely');
  await edit(table);
  await settle(table);
  const { run } = await getJob(ada, { jobId });
  await table.undo(version);
  expect(await routed(table)).toEqual([]);
  expect((await getJob(ada, { jobId })).run).toEqual({ ...run, state: 'done' });
});

const towns = (...names: string[]) => [['Id', 'Town'], ...names.map((name, row) => [`${row}`, name])];

test('a reopened job leaves alone what was edited while it was finished, so a redo ends it again', async () => {
  const table = await importForTeam(ada, towns('a', 'b'));
  const val = await table.join('Val', 'validator');
  const jobId = await startTestJob(table, { cells: [cellsOf(table, [1])], validators: ANYONE });
  const { version } = await val.judge(0, 1, 'right');
  await val.judge(1, 1, 'right');
  await settle(table);
  await table.set(1, 1, 'B');
  await val.undo(version);
  expect(await routed(table)).toEqual(['Val: validate 1/0']);
  await val.redo(version);
  expect([await routed(table), await stateOf(jobId)]).toEqual([[], 'done']);
});

test('a reopened job does not search a file that was loaded while it was finished', async () => {
  const table = await importForTeam(ada, towns('a', 'b'));
  const sam = await table.join('Sam', 'curator');
  const jobId = await startTestJob(table, { detectors: named('raha'), repairers: ANYONE });
  await settle(table, { raha: [[], [{ row: 0 }]] });
  const { version } = await sam.set(0, 1, 'A');
  await settle(table);
  await table.reload(towns('a', 'c'), { repeatsJobs: false });
  await sam.undo(version);
  expect(await routed(table, { raha: [[], [{ row: 1 }]] })).toEqual(['Sam: repair 1/0']);
  await sam.redo(version);
  expect([await routed(table), await stateOf(jobId)]).toEqual([[], 'done']);
});
