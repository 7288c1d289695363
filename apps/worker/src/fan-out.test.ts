import { closeServices, useCases } from '@emend/core';
import { addPerson, createTestServices, expireLease, importRows } from '@emend/core/testing';
import { claimRun, openFindings, sweep } from '@emend/core/worker';
import { inlineScheduler } from '@emend/engine';
import { labelFor } from '@emend/table';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { runColumn } from './column-run';
import { keptDesks } from './desk';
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
  await db.run.deleteMany({ where: { kind: 'column' } });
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
    // Each method does one of these once in each job on a table this short.
    if (name === 'describeFormat' || name === 'judgeStretch') {
      const { column } = input.survey ?? input;
      columns.push(column);
      if (column === breaks) throw new Error('Broken');
      if (holds(column)) await gate;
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

const label = (table, row: number) =>
  table.label(
    row,
    DIRTY[row].map((value, column) => labelFor(value, CLEAN[row][column])),
  );

/** Decides the proposal for a misspelt town that has no label. */
async function decideStray(table, verdict, runId: string) {
  const { proposals } = await openFindings(db, { runId }, table.columnIds[TOWN]);
  const { pattern, row } = [...proposals].findLast(({ row }) => !LABELLED_ROWS.includes(row));
  await table.decide(verdict, runId, TOWN, { pattern, only: [row] });
}

/** Its cleaning run is queued, and no other. */
async function labelledTable(method = 'raha-baran') {
  const table = await importRows(ada, [HEADER, ...DIRTY]);
  await startRun(ada, { ...table, method });
  for (const row of LABELLED_ROWS) await label(table, row);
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
const UNFINISHED = { state: { not: 'succeeded' } };
const jobsOf = (parentId: string, where = {}) => children({ parentId, columnId: { not: null }, ...where });
const noChildIsLeft = () => expect.poll(() => children(UNFINISHED)).toEqual([]);

async function findingsOf(runId: string) {
  await reach(runId, { state: 'succeeded' });
  await noChildIsLeft();
  const select = { columnId: true, bytes: true };
  return db.findings.findMany({ where: { runId }, select, orderBy: [{ columnId: 'asc' }, { part: 'asc' }] });
}

async function cleanOnOneWorker(table, fanOutRows: number) {
  await stopWorkers();
  await db.run.deleteMany({ where: { kind: 'column' } });
  const runId = await requestCleaning(table);
  addWorker({ fanOutRows });
  const findings = await findingsOf(runId);
  expect((await getRun(ada, { runId })).proposalCount).toBeGreaterThan(LABELLED_ROWS.length);
  await stopWorkers();
  return findings;
}
const cleanWhole = (table) => cleanOnOneWorker(table, Infinity);

/** A run whose towns are being held by its one worker, and whose other columns are done. */
async function heldRun(method?: string) {
  const table = await labelledTable(method);
  const runId = await requestCleaning(table);
  const worker = addWorker({ holds: (column) => column === TOWN });
  await expect.poll(() => worker.columns).toContain(TOWN);
  await expect.poll(() => jobsOf(runId, { state: 'succeeded' })).toHaveLength(2);
  return { table, runId, worker };
}

const METHODS = ['joint', 'raha-baran'];

test.each(METHODS)(
  'two workers share a run of %s, show progress, and store the very bytes that one would',
  async (method) => {
    const table = await labelledTable(method);
    const runId = await requestCleaning(table);
    const pair = [addWorker({ holds: () => true }), addWorker({ holds: () => true })];
    await expect.poll(() => pair.map(({ columns }) => columns.length).sort()).toEqual([1, 2]);
    expect((await jobsOf(runId)).map(({ columnId }) => columnId).sort()).toEqual(table.columnIds.toSorted());
    await reach(runId, {
      stage: 'Cleaning each column',
      progress: expect.toSatisfy((done) => done > 0.3 && done < 1),
    });
    expect((await listRuns(ada, table)).map(({ id }) => id)).toEqual([runId]);
    for (const { open } of pair) open();
    const shared = await findingsOf(runId);
    const { flagCount, proposalCount, sureCount } = await getRun(ada, { runId });
    expect(shared).toEqual(await cleanWhole(table));
    expect((await listRuns(ada, table))[0]).toMatchObject({ flagCount, proposalCount, sureCount });
  },
);

test.each(METHODS)('%s stores the same where a mode amends what a child found', async (method) => {
  const table = await labelledTable(method);
  const free = await cleanWhole(table);
  await table.setFormat(TOWN, { mode: 'leave-alone' });
  const amended = await cleanWhole(table);
  expect(amended[TOWN]).not.toEqual(free[TOWN]);
  expect(await cleanOnOneWorker(table, 1)).toEqual(amended);
});

test('what a child found is left out where it rests on something suspended', async () => {
  const table = await labelledTable();
  const free = await cleanWhole(table);
  await decideStray(table, 'accept', (await listRuns(ada, table))[0].id);
  const { id } = await db.factor.findFirstOrThrow({ where: { tableId: table.tableId, role: 'rule' } });
  await db.suspension.create({ data: { factorId: id } });
  const standing = await cleanWhole(table);
  expect(standing[TOWN]).not.toEqual(free[TOWN]);
  expect(await cleanOnOneWorker(table, 1)).toEqual(standing);
});

test('a child fetches only the columns that its job reads', async () => {
  const { table, runId } = await heldRun('joint');
  const [{ id }] = await jobsOf(runId, { columnId: table.columnIds[TOWN] });
  await db.run.update({ where: { id }, data: { state: 'queued' } });
  const fetched = [];
  const openDesk = keptDesks(inlineScheduler);
  const handle = runColumn(services, ({ readColumn, ...request }) =>
    openDesk({ ...request, readColumn: (position) => fetched.push(position) && readColumn(position) }),
  );
  await handle(await claimRun(services, id, ''), {});
  await reach(runId, { state: 'succeeded' });
  expect(fetched.sort()).toEqual([DEPOT, TOWN]);
});

describe.each([
  ['on several workers', 1],
  ['on one worker', Infinity],
])('%s', (_, fanOutRows) => {
  test.each(METHODS)('%s cleans again only the columns that a change can affect', async (method) => {
    const table = await labelledTable(method);
    const { columns } = addWorker({ fanOutRows });
    async function jobsAfter(change) {
      await change();
      const where = { tableId: table.tableId, kind: 'clean' };
      const { id } = await db.run.findFirstOrThrow({ where, orderBy: { createdAt: 'desc' } });
      return { findings: await findingsOf(id), done: columns.splice(0).sort(), id };
    }
    expect((await jobsAfter(() => {})).done).toEqual([DEPOT, TOWN, WEIGHT]);
    const again = await jobsAfter(() => startRun(ada, table));
    expect(again.done).toEqual([]);
    expect(await db.run.findUnique({ where: { id: again.id } })).toMatchObject({ changedCount: 0 });
    // Raha and Baran learn nothing from an edit.
    expect((await jobsAfter(() => table.set(8, WEIGHT, '11'))).done).toEqual(
      method === 'joint' ? [WEIGHT] : [],
    );
    const rejected = await jobsAfter(() => decideStray(table, 'reject', again.id));
    expect(rejected.done).toEqual([TOWN]);
    expect(rejected.findings[TOWN]).not.toEqual(again.findings[TOWN]);
    expect(await db.run.findUnique({ where: { id: rejected.id } })).toMatchObject({ changedCount: 1 });
    expect(await cleanWhole(table)).toEqual(rejected.findings);
    // That run needed no children, so they go.
    await expect.poll(children).toEqual([]);
  });
});

test('a run that a new label overtakes starts again from it, but not for ever', async () => {
  const table = await labelledTable();
  const runId = await requestCleaning(table);
  const worker = addWorker({ holds: () => true });
  await expect.poll(() => worker.columns).toContain(TOWN);
  const attemptOf = async () => (await db.run.findUniqueOrThrow({ where: { id: runId } })).attempt;
  await label(table, 8);
  await expect.poll(attemptOf).toBe(2);
  expect(await db.run.findUnique({ where: { id: runId } })).toMatchObject({ attemptsLeft: 2 });
  await label(table, 16);
  await expect.poll(attemptOf).toBe(3);
  await label(table, 20);
  worker.open();
  await reach(runId, { state: 'succeeded', labelCount: LABELLED_ROWS.length + 2 });
});

test('one worker gets through the children of more parents than it takes at once', async () => {
  const runIds = [];
  for (let count = 0; count < 3; count++) runIds.push(await requestCleaning(await labelledTable()));
  addWorker();
  for (const runId of runIds) await reach(runId, { state: 'succeeded' });
  await noChildIsLeft();
});

test.each(METHODS)(
  'a child of %s reads no column that is hidden from its own column’s readers, and no row that has left',
  async (method) => {
    const table = await labelledTable(method);
    const open = await cleanWhole(table);
    await table.setColumn(DEPOT, { hiddenFrom: ['validator'] });
    const hidden = await cleanWhole(table);
    expect(hidden[TOWN]).not.toEqual(open[TOWN]);
    expect(await cleanOnOneWorker(table, 1)).toEqual(hidden);
    await table.reload([HEADER, ...DIRTY.slice(0, 30)], { keyColumnIds: [] });
    const shorter = await cleanWhole(table);
    expect(shorter).not.toEqual(hidden);
    expect(await cleanOnOneWorker(table, 1)).toEqual(shorter);
  },
);

test('a small table does not fan out', async () => {
  const runId = await requestCleaning(await labelledTable());
  addWorker({ fanOutRows: DIRTY.length + 1 });
  await reach(runId, { state: 'succeeded' });
  expect(await children({ parentId: runId })).toEqual([]);
});

test.each([
  ['cancelling', ({ runId }) => cancelRun(ada, { runId })],
  ['a reload', ({ table }) => table.reload([HEADER, ...CLEAN], { keyColumnIds: [] })],
  ['deleting the dataset', ({ table }) => deleteDataset(ada, table)],
])('%s stops the children, and nothing of them is published', async (_, end) => {
  const held = await heldRun();
  await end(held);
  await expect.poll(() => children({ parentId: held.runId, ...UNFINISHED })).toEqual([]);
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
  ['starts again if the table has changed', true, [DEPOT, TOWN, WEIGHT]],
])('a worker that takes over a parent %s', async (_, isChanged, redone) => {
  const { table, runId, worker } = await heldRun();
  // It is told to stop before the towns are let go, so those are left undone.
  const stopped = workers.splice(0).map(({ stop }) => stop());
  worker.open();
  await Promise.all(stopped);
  await expireLease(services, runId);
  if (isChanged) {
    await label(table, 8);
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

test('the sweep clears away the unfinished children of a parent that ended with no worker on it', async () => {
  const { runId, worker } = await heldRun();
  const stopped = workers.pop().stop();
  worker.open();
  await stopped;
  await cancelRun(ada, { runId });
  expect(await jobsOf(runId)).toHaveLength(HEADER.length);
  await sweep(services);
  expect(await jobsOf(runId)).toMatchObject([{ state: 'succeeded' }, { state: 'succeeded' }]);
});
