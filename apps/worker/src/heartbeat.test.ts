import { useCases } from '@emend/core';
import { importRows, setUpFile } from '@emend/core/testing';
import { inlineScheduler } from '@emend/engine';
import { expect, test } from 'vitest';
import { startWorker } from './start-worker';

const { ada, services } = await setUpFile();

test('a worker shows with its runs while it works, idle afterwards, and not at all once stopped', async () => {
  const table = await importRows(ada, [['size'], ['1'], ['2 kg']], { name: 'Parcels' });
  await table.offer([]);
  let open: () => void;
  const gate = new Promise<void>((resolve) => {
    open = resolve;
  });
  const run = (...task) => gate.then(() => inlineScheduler.run(...task));
  const worker = startWorker(services, { threads: 3, run }, { sweepEveryMs: 50 });
  const workers = async () => (await useCases.getQueues(ada, {})).workers;

  await expect
    .poll(workers)
    .toMatchObject([{ pid: process.pid, threads: 3, runs: [{ kind: 'clean', about: 'Parcels' }] }]);
  open();
  await expect.poll(() => ada.db.heartbeat.findMany()).toMatchObject([{ runIds: [] }]);
  await worker.stop();
  expect(await workers()).toEqual([]);
});
