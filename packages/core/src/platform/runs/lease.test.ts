import { expect, test } from 'vitest';
import { claim, expireLease, importRows, setUpFile } from '../../testing';
import { cancelRun, getRun, getTable, listRuns, startRun } from '../../use-cases';
import { sweep } from '../../work/operations/sweep';
import { withTableLock } from '../table/lock-table';
import { claimRun, failRun, publishRun, releaseLease, renewLease } from './lease';

const { services, ada } = await setUpFile();
const newTable = () => importRows(ada, [['town'], ['a']]);
const stateOf = async ({ id }) => (await getRun(ada, { runId: id })).state;

test('of workers that claim a run at once, one gets it, pinned so that it can be repeated', async () => {
  const table = await newTable();
  await table.set(0, 0, 'b');
  const { id } = await table.queuedRun('clean');
  const claims = await Promise.all([1, 2, 3].map(() => claimRun(services.connect(), id, '7')));
  expect(claims.filter(Boolean)).toMatchObject([
    { attempt: 1, version: 2, seed: 1, method: 'joint', engineVersion: '7' },
  ]);
});

test.each([
  ['at work', async () => {}],
  ['handed back', (run) => releaseLease(ada, run)],
])('an attempt whose lease ran out can do nothing once a later one is %s', async (_, settle) => {
  const table = await newTable();
  const stale = await table.claimRun('clean');
  await expireLease(ada, stale.id);
  await settle(await claim(ada, stale.id));

  expect(await renewLease(ada, stale, {})).toBe(false);
  await table.propose([[{ row: 0, after: 'stale' }]], stale);
  await failRun(ada, stale, 'stale');
  expect(await getTable(ada, table)).toMatchObject({ runId: null, run: { state: 'running', error: null } });
});

test('a heartbeat keeps the run, and shows its progress', async () => {
  const table = await newTable();
  const run = await table.claimRun('clean');
  await expireLease(ada, run.id);
  expect(await renewLease(ada, run, { stage: 'Thinking', progress: 0.5 })).toBe(true);
  expect(await claimRun(ada, run.id, 'test')).toBeNull();
  expect(await listRuns(ada, table)).toMatchObject([{ stage: 'Thinking', progress: 0.5, isActive: true }]);
});

test('a run fails once three workers have died on it, however often it was handed back', async () => {
  const table = await newTable();
  const run = await table.queuedRun('clean');
  for (let restarts = 0; restarts < 4; restarts++) await releaseLease(ada, await claim(ada, run.id));
  for (let deaths = 0; deaths < 3; deaths++) {
    await claim(ada, run.id);
    await sweep(ada);
    expect(await stateOf(run)).toBe('running');
    await expireLease(ada, run.id);
  }
  expect(await claimRun(ada, run.id, 'test')).toBeNull();
  await sweep(ada);
  expect(await stateOf(run)).toBe('failed');
});

test('a process that falls silent in a transaction loses its table’s lock, and its write', async () => {
  const table = await newTable();
  const silent = withTableLock(services.connect({ leaseSeconds: '1' }), table.tableId, async (tx) => {
    await tx.table.update({ where: { id: table.tableId }, data: { name: 'Stale' } });
    await table.set(0, 0, 'b');
  });
  await expect(silent).rejects.toThrow();
  expect(await getTable(ada, table)).toMatchObject({
    version: 2,
    name: expect.not.stringContaining('Stale'),
  });
});

test('a cancelled run cannot publish, and the one behind it does not start', async () => {
  const table = await newTable();
  const run = await table.claimRun('clean');
  await startRun(ada, table);
  await cancelRun(ada, { runId: run.id });
  await table.propose([[{ row: 0, after: 'late' }]], run);
  expect(await listRuns(ada, table)).toMatchObject([{ state: 'cancelled' }, { state: 'cancelled' }]);
  expect((await table.cell(0, 0)).proposal).toBeNull();
});

test('what an attempt stores ahead of the table’s lock holds up no write, and is gone if it loses its run meanwhile', async () => {
  const table = await newTable();
  const run = await table.claimRun('clean');
  const store = async (tx) => {
    await tx.findings.create({
      data: { runId: run.id, columnId: table.columnIds[0], part: 0, bytes: new Uint8Array(1) },
    });
    // As another process, which does not wait for this one's turn.
    const other = { ...ada, tableTurns: new Map() };
    await table.as(other).set(0, 0, 'b');
    await cancelRun(other, { runId: run.id });
  };
  expect(await publishRun(ada, run, async () => 'published', store)).toBeNull();
  expect(await ada.db.findings.count({ where: { runId: run.id } })).toBe(0);
});
