import { useCases } from '@emend/core';
import { importRows, setUpFile } from '@emend/core/testing';
import { restBefore } from '@emend/core/worker';
import { inlineScheduler } from '@emend/engine';
import { expect, onTestFinished, test } from 'vitest';
import { startWorker } from './start-worker';

const { services, ada } = await setUpFile();
const { db } = services;
const HOUR_MS = 3_600_000;

/** Its last cleaning run has just ended, after an hour. */
async function cleanedTable(rowCount: number) {
  const table = await importRows(ada, [['a', 'b'], ...Array.from({ length: rowCount }, () => ['x', 'y'])]);
  const { tableId } = table;
  const times = { startedAt: new Date(Date.now() - HOUR_MS), finishedAt: new Date() };
  await db.run.deleteMany({ where: { state: 'queued' } });
  const pinned = { version: await table.version(), method: 'joint', requesterId: ada.actor.id };
  await db.run.create({ data: { tableId, kind: 'clean', state: 'succeeded', ...pinned, ...times } });
  return table;
}

const restOf = async (table) => restBefore(services, (await table.queuedRun('clean')).id);

test('a burst of edits to a large table gets one run, once the worker has rested', async () => {
  const table = await cleanedTable(25_000);
  const where = { tableId: table.tableId, kind: 'clean' };
  onTestFinished(startWorker(services, inlineScheduler, { sweepEveryMs: 100 }).stop);
  for (let row = 0; row < 20; row++) await table.set(row, 0, 'z');
  const states = async () =>
    (await db.run.findMany({ where, orderBy: { id: 'asc' } })).map(({ state }) => state);
  expect(await states()).toEqual(['succeeded', 'queued']);
  expect(await restOf(table)).toBeLessThanOrEqual(60_000);
  await db.run.updateMany({
    where: { ...where, state: 'succeeded' },
    data: { finishedAt: new Date(Date.now() - 60_000) },
  });
  await expect.poll(states, { timeout: 100_000 }).toEqual(['succeeded', 'succeeded']);
});

test.each([
  ['a label', (table) => table.label(1, [{ kind: 'right' }, { kind: 'right' }])],
  ['a request for a run', (table) => useCases.startRun(ada, table)],
  ['a column’s new format', (table) => table.setFormat(0, { mode: 'never-fill' })],
])('%s ends the rest', async (_, change) => {
  const table = await cleanedTable(25_000);
  await table.set(0, 0, 'z');
  expect(await restOf(table)).toBeGreaterThan(0);
  await change(table);
  expect(await restOf(table)).toBe(0);
});

test('a small table needs none', async () => {
  const table = await cleanedTable(100);
  await table.set(0, 0, 'z');
  expect(await restOf(table)).toBe(0);
});
