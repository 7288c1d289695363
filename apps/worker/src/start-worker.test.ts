import { checkHealth, closeServices, useCases } from '@emend/core';
import { METHOD_NAMES } from '@emend/core/methods';
import {
  addPerson,
  createTestServices,
  expireLease,
  importRows,
  openTable,
  relayTo,
  upload,
} from '@emend/core/testing';
import { inlineScheduler } from '@emend/engine';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { startWorker } from './start-worker';

const { claimRows, getRun, getTable, listDatasets, listPatterns, startImport } = useCases;

/** Leaves only the sweep at the start, so that what happens later is the queue's doing. */
const NO_MORE_SWEEPS = 3_600_000;
const WEIGHTS = Array.from({ length: 40 }, (_, row) => [`${10 + (row % 7)}${row % 4 === 0 ? ' kg' : ''}`]);

let services: Awaited<ReturnType<typeof createTestServices>>;
let ada: Awaited<ReturnType<typeof addPerson>>;
let workers: ReturnType<typeof startWorker>[];

beforeEach(async () => {
  services = await createTestServices();
  ada = await addPerson(services, 'Ada', true);
  workers = [];
});

afterEach(async () => {
  await Promise.all(workers.map((worker) => worker.stop()));
  await services.close();
});

function addWorker({
  scheduler = inlineScheduler,
  sweepEveryMs = NO_MORE_SWEEPS,
  on = services.connect(),
} = {}) {
  workers.push(startWorker(on, scheduler, { sweepEveryMs }));
  return workers[workers.length - 1];
}

/** Holds the engine's tasks back until it is opened. */
function gatedScheduler() {
  let open: () => void;
  const gate = new Promise<void>((resolve) => {
    open = resolve;
  });
  const run = vi.fn((...task) => gate.then(() => inlineScheduler.run(...task)));
  return { threads: 1, run, open };
}

const reach = (runId: string, fields: object) =>
  expect.poll(() => ada.db.run.findUnique({ where: { id: runId } })).toMatchObject(fields);

async function importText(text: string, settings = {}) {
  const { runId } = await startImport(ada, { uploadId: await upload(ada, text), name: 'File', settings });
  await expect.poll(() => getRun(ada, { runId })).toMatchObject({ isActive: false });
  return getRun(ada, { runId });
}

test('a table that could not be cleaned in this memory is not stored', async () => {
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(130 * 2 ** 20);
  // Reading it is not what is refused.
  vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(0);
  addWorker();
  const header = Array.from({ length: 100 }, (_, column) => `c${column}`);
  const { error } = await importText(`${header}\n${`${header.map(() => 1)}\n`.repeat(90_000)}`);
  expect(error).toMatch(/^Cleaning this table needs about .* and there is 130 MB here/);
  expect(await ada.db.table.count()).toBe(0);
});

/** A table whose first cleaning run is queued, with no message sent for it and no other run beside it. */
async function waitingTable() {
  const table = await importRows({ ...ada, queue: { ...ada.queue, wake() {} } }, [['weight'], ...WEIGHTS]);
  await table.offer([]);
  return { table: table.as(ada), run: await table.queuedRun('clean') };
}

test.each(METHOD_NAMES)(
  'a file is imported, labelled and repaired with %s, by two workers at once',
  async (method) => {
    addWorker();
    addWorker();
    const table = await openTable(ada, (await importText(`weight\n${WEIGHTS.join('\n')}\n`)).tableId);
    expect(await table.rows()).toEqual(WEIGHTS);
    await useCases.startRun(ada, { ...table, method });
    const truth = WEIGHTS.map(([weight]) => [weight.replace(' kg', '')]);
    const labelCount = 10;
    for (let labelled = 0; labelled < labelCount; labelled++) {
      await expect.poll(() => claimRows(ada, table)).toMatchObject({ sampling: { state: 'succeeded' } });
      const [row] = (await claimRows(ada, table)).rows;
      await table.label(row, [{ kind: 'corrected', value: truth[row][0] }]);
    }
    await expect
      .poll(() => getTable(ada, table))
      .toMatchObject({ run: { state: 'succeeded', method, labelCount } });
    const { runId, patterns } = await listPatterns(ada, table);
    expect(patterns).not.toEqual([]);
    for (const { pattern } of patterns) await table.decide('accept', runId, 0, { pattern });
    expect(await table.rows()).toEqual(truth);
    const version = await table.version();
    await expect
      .poll(() => ada.db.run.findFirst({ where: { kind: 'clean', version } }))
      .toMatchObject({ state: 'succeeded', labelCount });
  },
);

test('the joint model learns from edits in the grid, with no row labelled', async () => {
  addWorker();
  const table = await importRows(ada, [['weight'], ...WEIGHTS]);
  const proposedFor = async (row: number) => {
    await expect
      .poll(() => getTable(ada, table))
      .toMatchObject({ run: { state: 'succeeded', labelCount: 0 } });
    return (await table.cell(row, 0)).proposal?.after;
  };
  expect(await proposedFor(12)).not.toBe('15000');
  for (const row of [0, 4, 8]) await table.set(row, 0, WEIGHTS[row][0].replace(' kg', '000'));
  expect(await proposedFor(12)).toBe('15000');
  expect((await useCases.getProgress(ada, table)).errorsLeft).toEqual(expect.any(Number));
});

test.each([
  ['a,b\n1,2\n3,"4\n5,6\n', {}, 'line 3'],
  ['a,b\n', {}, 'no rows'],
  ['', {}, 'empty'],
  ['a,b\n1,2\n', { separator: '""' }, 'one character'],
])('the file %j, read with %j, leaves no dataset and says why', async (text, settings, cause) => {
  addWorker();
  const error = expect.stringContaining(cause);
  expect(await importText(text, settings)).toMatchObject({ state: 'failed', error, tableId: null });
  expect(await listDatasets(ada, {})).toEqual([]);
  expect(await ada.db.dataset.count()).toBe(0);
});

describe('a run', () => {
  test('that is delivered several times takes effect once', async () => {
    const { runId } = await startImport(ada, {
      uploadId: await upload(ada, 'a\n1\n'),
      name: 'A',
      settings: {},
    });
    for (let copies = 0; copies < 3; copies++) ada.queue.wake({ id: runId, kind: 'import' });
    addWorker();
    addWorker();
    await reach(runId, { state: 'succeeded' });
    await importText('b\n2\n');
    await reach(runId, { attempt: 1 });
    expect(await ada.db.dataset.count()).toBe(2);
  });

  test('whose message was lost is found by the sweep', async () => {
    const { run } = await waitingTable();
    addWorker();
    await reach(run.id, { state: 'succeeded', attempt: 1 });
  });

  test('whose worker died is taken up when the lease runs out', async () => {
    const { table, run } = await waitingTable();
    await table.claimRun('clean');
    addWorker({ sweepEveryMs: 50 });
    await expireLease(ada, run.id);
    await reach(run.id, { state: 'succeeded', attempt: 2 });
  });

  test('that is at work when a label comes is followed by one that sees it', async () => {
    const { table, run } = await waitingTable();
    const scheduler = gatedScheduler();
    addWorker({ scheduler });
    await reach(run.id, { state: 'running', stage: expect.any(String) });
    // With no message of its own, the next run starts only if the first wakes it.
    await table.as({ ...ada, queue: { ...ada.queue, wake() {} } }).label(1, [{ kind: 'right' }]);
    scheduler.open();
    await expect
      .poll(() => getTable(ada, table))
      .toMatchObject({ run: { state: 'succeeded', labelCount: 1 } });
    await reach(run.id, { state: 'succeeded', labelCount: 0 });
  });

  test('is handed back at shutdown, for the next worker to finish', async () => {
    const { run } = await waitingTable();
    const scheduler = gatedScheduler();
    const worker = addWorker({ scheduler });
    await expect.poll(() => scheduler.run).toHaveBeenCalled();
    const stopping = worker.stop();
    scheduler.open();
    await stopping;
    await reach(run.id, { state: 'running', attemptsLeft: run.attemptsLeft });
    addWorker();
    await reach(run.id, { state: 'succeeded', attempt: 2 });
  });

  test('that meets a passing fault, such as a lost connection, is tried again', async () => {
    const { run } = await waitingTable();
    const failOnce = vi.fn(inlineScheduler.run).mockRejectedValueOnce(new Error('Connection terminated'));
    addWorker({ scheduler: { threads: 1, run: failOnce }, sweepEveryMs: 50 });
    await reach(run.id, { state: 'succeeded', attempt: 2 });
  });

  test('whose thread runs out of memory fails at once, and says so', async () => {
    const { run } = await waitingTable();
    const error = Object.assign(new Error(), { code: 'ERR_WORKER_OUT_OF_MEMORY' });
    addWorker({ scheduler: { threads: 1, run: () => Promise.reject(error) } });
    await reach(run.id, { state: 'failed', attempt: 1, error: expect.stringContaining('out of memory') });
  });

  test('that meets a fault each time fails without showing its details, and can be started again', async () => {
    const { table, run } = await waitingTable();
    const failing = vi.fn(inlineScheduler.run).mockRejectedValue(new Error('private'));
    addWorker({ scheduler: { threads: 1, run: failing }, sweepEveryMs: 50 });
    await reach(run.id, { state: 'failed', attempt: 3, error: expect.not.stringContaining('private') });
    failing.mockImplementation(inlineScheduler.run);
    await useCases.startRun(ada, table);
    await expect.poll(() => getTable(ada, table)).toMatchObject({ run: { state: 'succeeded' } });
  });
});

describe('health', () => {
  test('follows the worker', async () => {
    expect(await checkHealth(ada)).toMatchObject({ ok: false, worker: 'down' });
    const worker = addWorker();
    await expect
      .poll(() => checkHealth(ada))
      .toEqual({ ok: true, database: 'up', queue: 'up', worker: 'up' });
    await ada.db.heartbeat.updateMany({ data: { seenAt: new Date(0) } });
    expect((await checkHealth(ada)).worker).toBe('down');
    await worker.stop();
    expect(await ada.db.heartbeat.count()).toBe(0);
  });

  test('follows the database', async () => {
    const relay = await relayTo(services.settings.databaseUrl);
    const web = services.connect({ databaseUrl: relay.url });
    for (const database of ['down', 'up', 'down', 'up']) {
      relay.setUp(database === 'up');
      await expect.poll(() => checkHealth(web)).toMatchObject({ database });
    }
  });
});

describe('the queue', () => {
  test('does not hold up a write while it is down, and is used again once it is back', async () => {
    const { table } = await waitingTable();
    const { services: web, setUp } = await services.connectWithOutage();
    await table.as({ ...web, actor: ada.actor }).set(0, 0, 'written');
    expect((await table.cell(0, 0)).value).toBe('written');
    expect((await checkHealth(web)).queue).toBe('down');
    setUp(true);
    await expect.poll(() => checkHealth(web)).toMatchObject({ queue: 'up' });
  });

  test('is heard again by a worker after an outage, and does not keep it from stopping', async () => {
    const { services: on, setUp } = await services.connectWithOutage();
    setUp(true);
    const worker = addWorker({ on, sweepEveryMs: 200 });
    await importText('a\n');
    setUp(false);
    await expect.poll(() => checkHealth(on)).toMatchObject({ queue: 'down' });
    setUp(true);
    expect((await importText('a\n1\n')).state).toBe('succeeded');
    setUp(false);
    await expect.poll(() => checkHealth(on)).toMatchObject({ queue: 'down' });
    await worker.stop();
    await on.queue.close();
    expect((await checkHealth(ada)).worker).toBe('down');
  });

  test('sends a message that was on its way when it was closed', async () => {
    const web = services.connect();
    web.queue.wake({ id: 'last', kind: 'clean' });
    await closeServices(web);
    const handle = vi.fn(async () => {});
    const consumer = ada.queue.consume('clean', 1, handle);
    await expect.poll(() => handle).toHaveBeenCalledWith('last');
    await consumer.close();
  });
});
