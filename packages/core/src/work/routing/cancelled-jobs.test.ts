import { describe, expect, test } from 'vitest';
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
import { rerunJob, setJobState } from '../../use-cases';

import { smallTeam } from './testing/small-team';

const { ada } = await setUpFile();
const { setUp, stateOf } = smallTeam(ada);

test('a cancelled job’s proposal does not hold up a later job', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  await table.join('Kim', 'curator');
  const found = [[{ row: 0, after: 'b' }]];
  const jobId = await startTestJob(table, { repairers: named('baran'), validators: ANYONE });
  await settle(table, { baran: found });
  await table.person.db.jobRun.updateMany({
    where: { jobId },
    data: { state: 'cancelled', endedAt: new Date() },
  });
  await startTestJob(table, { detectors: named('raha'), repairers: ANYONE, strategy: 'cost' });
  expect(await routed(table, { raha: found })).toEqual(['Kim: repair 0/0']);
});

describe('a repair that a cancelled job left without a verdict', () => {
  const FLAGS = { raha: [[{ row: 0 }, { row: 1 }]] };
  const JOB = { detectors: named('raha'), repairers: ANYONE, validators: ANYONE };
  async function cancelAfter(definition, repair) {
    const people = await setUp(['a', 'b']);
    const jobId = await startTestJob(people.table, definition);
    await settle(people.table, FLAGS);
    await repair(people);
    await setJobState(ada, { jobId, state: 'cancelled' });
    expect(await routed(people.table)).toEqual([]);
    return { ...people, jobId };
  }
  const inTask = ({ sam }) => sam.set(0, 0, 'A');
  const rerun = (_, jobId) => rerunJob(ada, { jobId }).then(() => jobId);
  const copy = (table) => startTestJob(table, JOB);

  test.each([
    ['its next run', JOB, inTask, rerun],
    ['a copy', JOB, inTask, copy],
    ['its next run, though it was made outside a task', JOB, ({ table }) => table.set(0, 0, 'A'), rerun],
    ['its next run, though it kept the value', JOB, ({ sam }) => sam.set(0, 0, 'a'), rerun],
  ])('is validated by %s', async (_, definition, repair, start) => {
    const { table, val, jobId } = await cancelAfter(definition, repair);
    const next = await start(table, jobId);
    // The flag on row 1 was never answered, and the detector no longer makes it.
    expect([await routed(table, {}), await stateOf(next)]).toEqual([['Val: validate 0/0'], 'running']);
    await val.judge(0, 0, 'right');
    expect([await routed(table), await stateOf(next)]).toEqual([[], 'done']);
  });

  test('is left alone by a job on other cells, and if its own job had no validators', async () => {
    const { table } = await cancelAfter(JOB, inTask);
    const cells = [cellsOf(table, [0], [{ column: table.columnIds[0], operator: 'is', value: 'b' }])];
    await startTestJob(table, { ...JOB, cells });
    expect(await routed(table, {})).toEqual([]);
    const other = await cancelAfter({ ...JOB, validators: [] }, inTask);
    await copy(other.table);
    expect(await routed(other.table, {})).toEqual([]);
  });
});

test('a report whose job was cancelled has its repair validated, whoever makes it', async () => {
  const { table, dee } = await setUp();
  const jobId = await startTestJob(table, { detectors: ANYONE, repairers: ANYONE });
  await dee.report(0, 0);
  await setJobState(ada, { jobId, state: 'cancelled' });
  expect(await routed(table)).toEqual(['Sam: repair 0/0']);
  await table.set(0, 0, 'A');
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
});

test('the undo of a verdict reopens the job that had taken its repair over from a cancelled one', async () => {
  const table = await importForTeam(ada, [['Town'], ['a']]);
  const sam = await table.join('Sam', 'curator');
  await table.join('Val', 'validator');
  const job = { detectors: named('raha'), repairers: ANYONE, validators: ANYONE };
  const jobId = await startTestJob(table, job);
  await settle(table, { raha: [[{ row: 0 }]] });
  await sam.set(0, 0, 'A');
  await setJobState(ada, { jobId, state: 'cancelled' });
  await startTestJob(table, job);
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
  const { version } = await table.judge(0, 0, 'accept', { chosen: 'A' });
  expect(await routed(table)).toEqual([]);
  await table.undo(version);
  expect(await routed(table)).toEqual(['Val: validate 0/0']);
});
