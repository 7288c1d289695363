import { closeServices, useCases } from '@emend/core';
import { addPerson, createTestServices, expireLease, importRows } from '@emend/core/testing';
import { sweep } from '@emend/core/worker';
import { inlineScheduler } from '@emend/engine';
import { labelFor } from '@emend/table';
import { afterAll, afterEach, expect, test } from 'vitest';
import { startWorker } from './start-worker';
import { CLEAN, DIRTY, HEADER, LABELLED_ROWS } from './testing/parcels';

const { cancelRun, deleteDataset, getRun, listRuns, startRun } = useCases;

/** Leaves only the sweep at the start, so that what happens later is the queue's doing. */
const NO_MORE_SWEEPS = 3_600_000;
const [DEPOT, TOWN, WEIGHT] = [0, 1, 2];

const services = await createTestServices();
const { db } = services;
const ada = await addPerson(services, 'Ada', true);
let workers = [];

async function stopWorkers() {
  for (const { open } of workers) open();
  await Promise.all(workers.map(({ stop }) => stop()));
  workers = [];
}

afterEach(async () => {
  await stopWorkers();
  await db.run.updateMany({ where: { state: { in: ['queued', 'running'] } }, data: { state: 'cancelled' } });
  await sweep(services);
});
afterAll(services.close);

/** With its own connections and caches. It notes each column that it comes to, and waits there if it `holds` it. */
function addWorker({ fanOutRows = DIRTY.length, holds = (_column) => false, breaks = undefined } = {}) {
  const columns = [];
  let open: () => void;
  const gate = new Promise<void>((resolve) => {
    open = resolve;
  });
  async function run(name, table, input) {
    if (name === 'judgeChunk') {
      columns.push(input.column);
      if (input.column === breaks) throw new Error('Broken');
      if (holds(input.column)) await gate;
    }
    return inlineScheduler.run(name, table, input);
  }
  const options = { fanOutRows, sweepEveryMs: NO_MORE_SWEEPS };
  const own = services.connect();
  const worker = startWorker(own, { threads: 1, run }, options);
  // Or the idle connections of the workers that have stopped would use up those of Postgres.
  workers.push({ stop: () => worker.stop().then(() => closeServices(own)), columns, open });
  return workers.at(-1);
}

/** Its cleaning run is queued, and no other. */
async function labelledTable(method = 'raha-baran') {
  const table = await importRows(ada, [HEADER, ...DIRTY]);
  await startRun(ada, { ...table, method });
  for (const row of LABELLED_ROWS) {
    await table.label(
      row,
      DIRTY[row].map((value, column) => labelFor(value, CLEAN[row][column])),
    );
  }
  return table;
}

async function requestCleaning(table): Promise<string> {
  await startRun({ ...ada, queue: { ...ada.queue, wake() {} } }, { tableId: table.tableId });
  await db.run.updateMany({ where: { kind: 'sample', state: 'queued' }, data: { state: 'cancelled' } });
  return (await table.queuedRun('clean')).id;
}

const reach = (runId: string, fields: object) =>
  expect.poll(() => getRun(ada, { runId })).toMatchObject(fields);
const children = (where = {}) => db.run.findMany({ where: { kind: 'column', ...where } });
const noChildIsLeft = () => expect.poll(children).toEqual([]);

async function findingsOf(runId: string) {
  await reach(runId, { state: 'succeeded' });
  await noChildIsLeft();
  const select = { columnId: true, bytes: true };
  return db.findings.findMany({ where: { runId }, select, orderBy: [{ columnId: 'asc' }, { part: 'asc' }] });
}

async function cleanOnOneWorker(table, fanOutRows: number) {
  await stopWorkers();
  const runId = await requestCleaning(table);
  addWorker({ fanOutRows });
  const findings = await findingsOf(runId);
  expect((await getRun(ada, { runId })).proposalCount).toBeGreaterThan(LABELLED_ROWS.length);
  await stopWorkers();
  return findings;
}
const cleanWhole = (table) => cleanOnOneWorker(table, Infinity);

/** A run whose towns are being held by its one worker, and whose other columns may be done. */
async function heldRun() {
  const table = await labelledTable();
  const runId = await requestCleaning(table);
  const worker = addWorker({ holds: (column) => column === TOWN });
  await expect.poll(() => worker.columns).toContain(TOWN);
  return { table, runId, worker };
}

test('two workers share a run’s columns, show progress, and store the very bytes that one would', async () => {
  const table = await labelledTable();
  const runId = await requestCleaning(table);
  const pair = [addWorker({ holds: () => true }), addWorker({ holds: () => true })];
  await expect.poll(() => pair.map(({ columns }) => columns).sort()).toEqual([[TOWN], [WEIGHT]]);
  expect((await children({ parentId: runId })).map(({ columnId }) => columnId).sort()).toEqual(
    table.columnIds.toSorted(),
  );
  await reach(runId, {
    stage: 'Cleaning each column',
    progress: expect.toSatisfy((done) => done > 0.3 && done < 1),
  });
  expect((await listRuns(ada, table)).map(({ id }) => id)).toEqual([runId]);
  for (const { open } of pair) open();
  expect(await findingsOf(runId)).toEqual(await cleanWhole(table));
});

test('one worker gets through the children of more parents than it takes at once', async () => {
  const runIds = [];
  for (let count = 0; count < 3; count++) runIds.push(await requestCleaning(await labelledTable()));
  addWorker();
  for (const runId of runIds) await reach(runId, { state: 'succeeded' });
  await noChildIsLeft();
});

test('a child reads no column that is hidden from its own column’s readers, and no row that has left', async () => {
  const table = await labelledTable();
  const open = await cleanWhole(table);
  await table.setColumn(DEPOT, { hiddenFrom: ['validator'] });
  const hidden = await cleanWhole(table);
  expect(hidden[TOWN]).not.toEqual(open[TOWN]);
  expect(await cleanOnOneWorker(table, 1)).toEqual(hidden);
  await table.reload([HEADER, ...DIRTY.slice(0, 30)], { keyColumnIds: [] });
  const shorter = await cleanWhole(table);
  expect(shorter).not.toEqual(hidden);
  expect(await cleanOnOneWorker(table, 1)).toEqual(shorter);
});

test.each([
  ['a small table', 'raha-baran', DIRTY.length + 1, 'judgeChunk'],
  ['a method that learns from all columns at once', 'joint', 1, 'judgeStretch'],
])('%s does not fan out', async (_, method, fanOutRows, task) => {
  const runId = await requestCleaning(await labelledTable(method));
  const counts = new Set();
  async function run(name, ...rest) {
    if (name === task) counts.add((await children()).length);
    return inlineScheduler.run(name, ...rest);
  }
  workers.push({ ...startWorker(services.connect(), { threads: 1, run }, { fanOutRows }), open() {} });
  await reach(runId, { state: 'succeeded' });
  expect([...counts]).toEqual([0]);
});

test.each([
  ['cancelling', ({ runId }) => cancelRun(ada, { runId })],
  ['a reload', ({ table }) => table.reload([HEADER, ...CLEAN], { keyColumnIds: [] })],
  ['deleting the dataset', ({ table }) => deleteDataset(ada, table)],
])('%s stops the children, and nothing of them is published', async (_, end) => {
  const held = await heldRun();
  await end(held);
  await expect.poll(() => children({ parentId: held.runId })).toEqual([]);
  await stopWorkers();
  expect(await db.run.count({ where: { id: held.runId, state: { not: 'cancelled' } } })).toBe(0);
  expect(await db.findings.count({ where: { runId: held.runId } })).toBe(0);
});

test('a failed child fails its parent, which can be run again', async () => {
  const table = await labelledTable();
  const runId = await requestCleaning(table);
  addWorker({ breaks: WEIGHT });
  await expect
    .poll(() => sweep(services).then(() => getRun(ada, { runId })))
    .toMatchObject({ isActive: false });
  await reach(runId, { state: 'failed', error: expect.stringContaining('unexpected error') });
  await noChildIsLeft();
  expect(await cleanOnOneWorker(table, 1)).toEqual(await cleanWhole(table));
});

test('a child that ends each worker that tries it fails its parent, and says so', async () => {
  const { table, runId } = await heldRun();
  const where = { parentId: runId, columnId: table.columnIds[TOWN] };
  await db.run.updateMany({ where, data: { attempt: 3, attemptsLeft: 0, leaseUntil: new Date(0) } });
  await sweep(services);
  await reach(runId, { state: 'failed', error: expect.stringContaining('stopped each time') });
});

test('a child is refused by a worker of another release', async () => {
  const { table, runId, worker } = await heldRun();
  const [{ id }] = await children({ columnId: table.columnIds[TOWN] });
  await db.run.update({ where: { id }, data: { engineVersion: 'other', state: 'queued' } });
  await sweep(services);
  worker.open();
  await reach(runId, { state: 'failed', error: expect.stringContaining('different releases') });
});

test.each([
  ['keeps the columns that were done', false, [TOWN]],
  ['starts again if the table has changed', true, [TOWN, WEIGHT]],
])('a worker that takes over a parent %s', async (_, isChanged, redone) => {
  const { table, runId, worker } = await heldRun();
  addWorker();
  await expect.poll(() => children({ state: 'succeeded' })).toHaveLength(2);
  // Both are told to stop before the towns are let go, so those are left undone.
  const stopped = workers.splice(0).map(({ stop }) => stop());
  worker.open();
  await Promise.all(stopped);
  await expireLease(services, runId);
  if (isChanged) {
    await table.label(
      8,
      DIRTY[8].map((value, column) => labelFor(value, CLEAN[8][column])),
    );
    await db.run.updateMany({
      where: { tableId: table.tableId, state: 'queued' },
      data: { state: 'cancelled' },
    });
    // Or the heir might start on the outdated child before it has replaced it.
    await db.run.updateMany({ where: { parentId: runId, state: 'running' }, data: { state: 'cancelled' } });
  }
  const heir = addWorker();
  const findings = await findingsOf(runId);
  expect(heir.columns.sort()).toEqual(redone);
  expect(findings).toEqual(await cleanWhole(table));
});

test('the sweep clears away the children of a parent that ended with no worker on it', async () => {
  const { runId, worker } = await heldRun();
  const stopped = workers.pop().stop();
  worker.open();
  await stopped;
  await cancelRun(ada, { runId });
  expect(await children()).toHaveLength(HEADER.length);
  await sweep(services);
  expect(await children()).toEqual([]);
});
