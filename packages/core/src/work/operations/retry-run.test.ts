import { expect, test } from 'vitest';
import { useCases } from '../../index';
import { failRuns } from '../../platform/runs/lease';
import { ANYONE, importForTeam, named, settle, setUpFile, startTestJob, upload } from '../../testing';

const { ada } = await setUpFile();
const { db } = ada;
const ROWS = [['Town'], ['Ely'], ['Rye']];
const REFUSED = { code: 'conflict' };

const retry = (runId) => useCases.retryRun(ada, { runId });
const queued = (where) => db.run.findMany({ where: { ...where, state: 'queued' } });
const listed = async (runId) => (await useCases.getQueues(ada, {})).failures.find(({ id }) => id === runId);

async function fail(where) {
  const [{ id }] = await queued(where);
  await failRuns(ada, { id }, 'It broke');
  return id;
}

async function startReload({ tableId, columnIds }) {
  const reload = { mapping: columnIds, keyColumnIds: [] };
  return useCases.startReload(ada, { tableId, uploadId: await upload(ada, 'Town'), settings: {}, reload });
}

test.each(['sample', 'clean', 'dedupe', 'route'])('a failed %s run is retried once', async (kind) => {
  const table = await importForTeam(ada, ROWS);
  await useCases.findDuplicates(ada, table);
  await startTestJob(table, { detectors: ANYONE });
  const where = kind === 'route' ? { kind, datasetId: table.datasetId } : { kind, tableId: table.tableId };
  await expect(retry((await queued(where))[0].id)).rejects.toMatchObject(REFUSED);
  const runId = await fail(where);
  expect(await listed(runId)).toMatchObject({ isRetryable: true });

  await retry(runId);
  expect(await queued(where)).toHaveLength(1);
  expect(await listed(runId)).toMatchObject({ error: 'It broke', isRetryable: false });
  await expect(retry(runId)).rejects.toMatchObject(REFUSED);
});

test('a file is read again as its uploader asked, while they may load it', async () => {
  const table = await importForTeam(ada, ROWS);
  const { person } = await table.join('Eve', 'expert');
  const { datasetId } = table;
  const uploadId = await upload(person, 'Town');
  const input = { name: 'Towns', settings: { delimiter: ';' }, isReference: true };
  await useCases.startImport(person, { ...input, uploadId, datasetId });
  await retry(await fail({ uploadId }));
  expect(await queued({ uploadId })).toMatchObject([{ input, datasetId, requesterId: person.actor.id }]);

  const runId = await fail({ uploadId });
  await db.membership.deleteMany({ where: { userId: person.actor.id } });
  await expect(retry(runId)).rejects.toThrow('Eve uploaded this file, and can no longer load it.');
  await db.user.update({ where: { id: person.actor.id }, data: { deactivatedAt: new Date() } });
  await expect(retry(runId)).rejects.toThrow('has been deactivated');
});

test('a reload is retried, but never over a later file', async () => {
  const table = await importForTeam(ada, ROWS);
  const where = { kind: 'import', tableId: table.tableId };
  await startReload(table);
  const [{ input, uploadId }] = await queued(where);
  await retry(await fail(where));
  expect(await queued(where)).toMatchObject([{ input, uploadId }]);

  const runId = await fail(where);
  await table.reload(ROWS);
  await expect(retry(runId)).rejects.toMatchObject(REFUSED);
});

async function failProgram(detectors) {
  const table = await importForTeam(ada, ROWS);
  const jobId = await startTestJob(table, { detectors });
  await settle(table);
  const where = { kind: 'agent', tableId: table.tableId };
  const runId = await fail(where);
  await settle(table);
  expect(await queued(where)).toEqual([]);
  return { table, jobId, where, runId };
}

test.each([
  ['under way', [...named('joint'), ...ANYONE], 1],
  ['finished', named('joint'), 2],
])('a job that is %s asks its program again', async (_state, detectors, number) => {
  const { table, jobId, where, runId } = await failProgram(detectors);
  await retry(runId);
  await settle(table);
  expect(await queued({ ...where, jobRun: { jobId, number } })).toMatchObject([{ program: 'joint' }]);
  await expect(retry(runId)).rejects.toMatchObject(REFUSED);
});

test('a cancelled job stays cancelled', async () => {
  const { jobId, runId } = await failProgram([...named('joint'), ...ANYONE]);
  await useCases.setJobState(ada, { jobId, state: 'cancelled' });
  await expect(retry(runId)).rejects.toMatchObject(REFUSED);
});
