import { randomUUID } from 'node:crypto';
import { useCases } from '@emend/core';
import {
  ANSWERS,
  ANYONE,
  defineJob,
  dependency,
  importForTeam,
  named,
  REPAIRER,
  settle,
  setUpFile,
  startTestJob,
  tasksOf,
  upload,
  writeRule,
} from '@emend/core/testing';
import {
  answerRequest,
  claimRun,
  failRun,
  HEAVY_WORK,
  renewLease,
  reportAlive,
  reportGone,
  requestWork,
  sweep,
} from '@emend/core/worker';
import { inlineScheduler } from '@emend/engine';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startWorker } from './start-worker';

const WORKS = [...HEAVY_WORK.keys()];
const WATCH = { signal: new AbortController().signal, onProgress() {} };

const { services, ada } = await setUpFile();
const { db } = services;
const rows = Array.from({ length: 25_000 }, (_, row) => [
  `${row % 50}`,
  row % 5000 === 7 ? 'Odd' : `Town ${row % 50}`,
]);
const table = await importForTeam(ada, [['Zip', 'City'], ...rows]);
const { tableId, datasetId, columnIds } = table;
const ruleId = await writeRule(table, dependency(table, 0, 1));
await db.run.deleteMany({ where: { state: 'queued' } });

/** Ada at a web process that has nothing in its cache. */
const atNewProcess = () => ({ ...services.connect(), actor: ada.actor });
const requests = () => db.run.findMany({ where: { kind: 'request' } });

async function runWorker() {
  const worker = startWorker(services.connect(), inlineScheduler);
  onTestFinished(worker.stop);
  await expect.poll(() => db.heartbeat.count()).toBe(1);
}

/** Accepts a pattern, takes a step and undoes it, and does both again from the recipe. */
async function reshape(person, other, runId) {
  const { tableId, columnIds } = other;
  const pattern = { runId, columnId: columnIds[1], pattern: 'Mend', verdict: 'accept' };
  await useCases.decideProposals(person, { ...(await other.write()), ...pattern });
  await useCases.suggestSplit(person, { ...(await other.write()), columnId: columnIds[1] });
  const step = { kind: 'duplicate', column: 'City', into: 'Town' };
  await useCases.applyStep(person, { ...(await other.write()), step });
  const source = { text: (await useCases.exportRecipe(person, { tableId })).text };
  await useCases.undoChangeset(person, await other.write());
  await useCases.previewRecipe(person, { ...(await other.write()), source });
  await useCases.applyRecipe(person, { ...(await other.write()), source });
  await useCases.getLoadQuality(person, { tableId });
  expect((await other.rows())[7]).toEqual(['7', 'Odder', 'Odder']);
}

/** A table with a tidying in Review, a pattern for a curator to repair, and one for a validator to judge. */
async function withPatternTasks() {
  const own = await importForTeam(ada, [['Zip', 'City'], ...rows]);
  const [cora, val] = [await own.join('Cora', 'curator'), await own.join('Val', 'validator')];
  const mend = (after: string) => [7, 5007].map((row) => ({ row, after }));
  const runId = await own.propose([[{ row: 9, after: '09', isTidying: true, confidence: 1 }]]);
  await startTestJob(own, {
    detectors: named('joint'),
    repairers: named('joint', cora),
    validators: named(val),
  });
  await settle(own, { joint: [mend('07'), mend('Odder')] });
  const [taken, toRepair] = await tasksOf(cora);
  await useCases.repairPattern(cora.person, { ...(await own.write()), taskId: taken.id, take: 'new' });
  await settle(own, {});
  return { own, cora, val, runId, toRepair, toJudge: (await tasksOf(val))[0] };
}

async function decideInBulk(web, { own, cora, val, runId, toRepair, toJudge }) {
  const as = ({ person }) => ({ ...web, actor: person.actor });
  const answer = { taskId: toJudge.id, inspected: [7], ...ANSWERS.accept };
  await useCases.judgePattern(as(val), { ...(await own.write()), ...answer });
  await useCases.repairPattern(as(cora), { ...(await own.write()), taskId: toRepair.id, take: 'new' });
  await useCases.acceptTidyings(web, { ...(await own.write()), runId });
  expect((await own.rows()).slice(7, 10).flat()).toEqual(['07', 'Odder', '8', 'Town 8', '09', 'Town 9']);

  // The worker loads a file that has all five errors again.
  const text = ['Zip,City', ...rows.with(7, ['7', 'Other'])].join('\n');
  const reload = { mapping: own.columnIds, keyColumnIds: [] };
  const started = await useCases.startReload(web, {
    ...own,
    uploadId: await upload(web, text),
    settings: {},
    reload,
  });
  await expect
    .poll(async () => (await useCases.getRun(web, started)).state, { timeout: 60_000 })
    .toBe('succeeded');
  expect(await useCases.listRecurring(web, own)).toMatchObject({ cellCount: 5 });
  await expect(useCases.settleConflicts(web, { ...(await own.write()), all: 'ours' })).rejects.toThrow(
    'nothing left',
  );
  const { id: factorId } = await db.factor.findFirstOrThrow({
    where: { tableId: own.tableId, key: REPAIRER.key },
  });
  const { repairCount } = await useCases.previewUndo(web, { factorId });
  expect(await useCases.undoSource(web, { factorId, idempotencyKey: randomUUID() })).toMatchObject({
    repairCount,
  });
  expect((await own.rows())[9]).toEqual(['9', 'Town 9']);
}

test('a worker gives the answers that the web process would, which then reads no column for them', async () => {
  const definition = defineJob(table, { detectors: named('rules'), repairers: ANYONE });
  const fix = {
    ...(await table.write()),
    columnId: columnIds[1],
    fix: { kind: 'identical', from: 'Odd', to: 'Odder' },
    limit: 1,
  };
  const ask = async (person) => [
    await useCases.listRules(person, { tableId }),
    await useCases.getRule(person, { ruleId }),
    await useCases.suggestRules(person, { tableId }),
    await useCases.listRecurring(person, { tableId }),
    await useCases.planJob(person, { datasetId, definition }),
  ];
  const askOfViews = async (person) => [
    await useCases.checkEdit(person, { ...fix, row: 0, value: 'Odd' }),
    await useCases.countRuleFacets(person, { tableId }),
    await useCases.previewFix(person, { ...fix, view: { search: '7' } }),
    await useCases.listClusters(person, { ...fix, similarity: 'oneSlip' }),
    await useCases.learnFix(person, { ...fix, examples: [{ before: 'Town 1', after: 'TOWN 1' }] }),
  ];
  const expected = [await ask(ada), await askOfViews(ada)];
  expect(expected[0][0]).toMatchObject([{ outcome: { counts: { violatingRows: 500 } } }]);
  const other = await importForTeam(ada, [['Zip', 'City'], ...rows]);
  const odd = rows.flatMap(([, city], row) =>
    city === 'Odd' ? { row, after: 'Odder', pattern: 'Mend' } : [],
  );
  const runId = await other.propose([[], odd]);
  const third = await withPatternTasks();
  await db.run.deleteMany({ where: { state: 'queued' } });

  await runWorker();
  const works = WORKS.map((work) => vi.spyOn(work, 'compute'));
  const web = atNewProcess();
  const loads = vi.spyOn(web.cache, 'set');
  const kept = () => new Set(loads.mock.calls.map(([key]) => key.split('/')[0]));
  expect(await ask(web)).toEqual(expected[0]);
  const { releaseId } = await useCases.freezeRelease(web, { tableId, name: 'First' });
  expect(kept()).toEqual(new Set(['head', 'shape', 'rule-result', 'suggested-rules']));
  expect(await askOfViews(web)).toEqual(expected[1]);
  const { digest } = await useCases.previewFix(web, fix);
  const { version } = await useCases.applyFix(web, { ...fix, digest });
  expect(await useCases.compareVersions(web, { tableId, from: 1, to: version })).toMatchObject({
    changedCount: 5,
    cells: Array(5).fill({ before: 'Odd', after: 'Odder' }),
  });
  expect(await useCases.previewUndoChangeset(web, { tableId, version })).toMatchObject({ changedCount: 5 });
  expect(await table.version()).toBe(version);
  await reshape(web, other, runId);
  await decideInBulk(web, third);
  for (const { mock } of works)
    expect(new Set(mock.calls.map(([{ cache }]) => cache === web.cache))).toEqual(new Set([false]));
  expect(await db.release.findUnique({ where: { id: releaseId } })).toMatchObject({
    name: 'First',
    rowCount: rows.length,
  });
  expect(await requests()).toEqual([]);
});

/** A worker that seems to be alive, and takes nothing. */
async function pretendWorker() {
  await reportAlive(services, 'by hand', { threads: 1, runIds: [] });
  onTestFinished(() => reportGone(services, 'by hand'));
}

async function startFix(person, from: string) {
  const fix = {
    ...(await table.write()),
    columnId: columnIds[1],
    fix: { kind: 'identical', from, to: 'New' },
  };
  const { digest } = await useCases.previewFix(person, { ...fix, limit: 0 });
  await pretendWorker();
  const applied = useCases.applyFix(person, { ...fix, digest }).catch((error) => error);
  await expect.poll(requests).toHaveLength(1);
  return { applied, basedOn: fix.basedOn, run: await claimRun(services, (await requests())[0].id, 'test') };
}

test('a fix whose worker dies between its write and its answer is applied once', async () => {
  const { applied, basedOn, run } = await startFix(ada, 'Town 1');
  const die = () => Promise.reject(new Error('Dead'));
  await expect(answerRequest(services, run, HEAVY_WORK, WATCH, die)).rejects.toThrow('Dead');
  await answerRequest(services, run, HEAVY_WORK, WATCH);
  expect(await applied).toMatchObject({ version: basedOn + 1 });
  expect(await table.version()).toBe(basedOn + 1);
});

test('a fix shows its author how far it has got, and is cancelled whole, however late the worker hears', async () => {
  const { person: other } = await table.join('Otto', 'curator');
  const { applied, basedOn, run } = await startFix(ada, 'Town 3');
  const requestId = run.id;
  await renewLease(services, run, { stage: 'Making the fix', progress: 0.5 });
  expect(await useCases.listRequests(ada, {})).toMatchObject([
    { id: requestId, stage: 'Making the fix', fraction: 0.5, canCancel: true },
  ]);
  expect(await useCases.listRequests(other, {})).toEqual([]);
  expect(await useCases.cancelRequest(other, { requestId })).toEqual({ isCancelled: false });

  expect(await useCases.cancelRequest(ada, { requestId })).toEqual({ isCancelled: true });
  expect((await applied).message).toContain('cancelled');
  const onProgress = vi.fn();
  await answerRequest(services, run, HEAVY_WORK, { ...WATCH, onProgress });
  expect(onProgress.mock.calls.map(([{ stage }]) => stage)).toEqual([
    'Making the fix',
    'Recording 500 cells',
  ]);
  expect(await table.version()).toBe(basedOn);
  expect(await db.decision.count({ where: { tableId, version: { gt: basedOn } } })).toBe(0);
});

test('a fix that has been committed can no longer be cancelled, and gets its answer', async () => {
  const { applied, basedOn, run } = await startFix(ada, 'Town 4');
  await answerRequest(services, run, HEAVY_WORK, WATCH, async (result) => {
    expect(await useCases.listRequests(ada, {})).toMatchObject([{ canCancel: false }]);
    expect(await useCases.cancelRequest(ada, { requestId: run.id })).toEqual({ isCancelled: false });
    return result;
  });
  expect(await applied).toMatchObject({ version: basedOn + 1 });
});

test('a fix is refused if its author loses their role while it waits', async () => {
  const { person } = await table.join('Cora', 'curator');
  const { applied, basedOn, run } = await startFix(person, 'Town 2');
  await db.membership.deleteMany({ where: { userId: person.actor.id } });
  await answerRequest(services, run, HEAVY_WORK, WATCH);
  expect(await applied).toMatchObject({ code: 'notFound' });
  expect(await table.version()).toBe(basedOn);
});

test('a pattern goes to a worker however small the table, and is refused there if it is too much work', async () => {
  const emails = Array.from({ length: 300 }, (_, row) => [`${randomUUID()}.${row}@example.com`.repeat(8)]);
  const small = await importForTeam(ada, [['Email'], ...emails]);
  await db.run.deleteMany({ where: { state: 'queued' } });
  await runWorker();
  const works = WORKS.map((work) => vi.spyOn(work, 'compute').mockClear());
  const [web, [columnId], find] = [atNewProcess(), small.columnIds, '(.?){300}[a-m].{20}'];
  const definition = { kind: 'pattern', column: columnId, pattern: find };
  expect((await useCases.previewRule(web, { ...small, definition })).violations.error).toContain(
    'too much work',
  );
  const fix = { kind: 'replace', find: '@(.+)', replacement: '', isPattern: true };
  await useCases.previewFix(web, { ...(await small.write()), columnId, fix, limit: 1 });
  const calls = works.flatMap(({ mock }) => mock.calls);
  expect(calls.map(([{ cache }]) => cache === web.cache)).toEqual([false, false]);
});

test('a refusal comes back as it was made', async () => {
  const job = { datasetId, definition: defineJob(table, { detectors: named('no such program') }) };
  const { code, message } = await useCases.planJob(ada, job).catch((error) => error);
  await runWorker();
  await expect(useCases.planJob(atNewProcess(), job)).rejects.toMatchObject({
    name: 'Refusal',
    code,
    message,
  });
});

test('a run that fails ends its request, and stays on record without its data', async () => {
  await pretendWorker();
  const asked = useCases.suggestRules(atNewProcess(), { tableId }).catch((error) => error.message);
  await expect.poll(requests).toHaveLength(1);
  await failRun(services, await claimRun(services, (await requests())[0].id, 'test'), 'No memory');
  expect(await asked).toContain('No memory');
  expect(await requests()).toMatchObject([{ state: 'failed', question: null }]);
});

test('the sweep clears away a request whose web process has gone, and no other', async () => {
  const [old, fresh] = [
    await requestWork(services, { requesterId: ada.actor.id }, WORKS[0], {}),
    await requestWork(services, { requesterId: ada.actor.id }, WORKS[0], {}),
  ];
  await db.run.update({ where: { id: old }, data: { createdAt: new Date(0) } });
  await sweep(services);
  expect(await db.run.findMany({ where: { id: { in: [old, fresh] } } })).toMatchObject([{ id: fresh }]);
});
