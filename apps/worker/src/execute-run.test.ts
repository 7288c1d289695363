import { once } from 'node:events';
import { useCases } from '@emend/core';
import { importRows, setUpFile } from '@emend/core/testing';
import { publishTasks, readLearningInput } from '@emend/core/worker';
import { expect, test, vi } from 'vitest';
import { executeRun } from './execute-run';

const { ada } = await setUpFile();

async function queuedRun() {
  const table = await importRows(ada, [['town'], ['a']]);
  return { datasetId: table.datasetId, runId: (await table.queuedRun('clean')).id };
}

test.each([
  ['is cancelled', useCases.cancelRun, [{ state: 'cancelled', error: null }]],
  ['loses its dataset', useCases.deleteDataset, []],
])('a run shows its progress, and stops computing when it %s', async (_, end, left) => {
  const ids = await queuedRun();
  const workUntilStopped = async (_run, { signal, onProgress }) => {
    onProgress({ stage: 'Thinking', fraction: 0.25 });
    await once(signal, 'abort');
    signal.throwIfAborted();
  };
  const executing = executeRun(ada, ids.runId, workUntilStopped, new AbortController().signal);
  await expect.poll(() => useCases.getRun(ada, ids)).toMatchObject({ stage: 'Thinking', progress: 0.25 });
  await end(ada, ids);
  await executing;
  expect(await ada.db.run.findMany({ where: { id: ids.runId } })).toMatchObject(left);
});

test('a shutdown that begins during the claim hands the run straight back', async () => {
  const { runId } = await queuedRun();
  const [shutdown, handle] = [new AbortController(), vi.fn(async () => {})];
  const executing = executeRun(ada, runId, handle, shutdown.signal);
  shutdown.abort();
  await executing;
  expect(handle).not.toHaveBeenCalled();
  await executeRun(ada, runId, handle, new AbortController().signal);
  expect(handle).toHaveBeenCalledOnce();
});

test.each([
  ['reads', (run) => readLearningInput(ada, run)],
  ['publishes', (run) => publishTasks(ada, run, run.tableId, [0])],
])('a dataset deleted just before its run %s is not logged as a fault', async (_, goOn) => {
  const ids = await queuedRun();
  const logError = vi.spyOn(ada.log, 'error');
  const handle = vi.fn((run) => useCases.deleteDataset(ada, ids).then(() => goOn(run)));
  await executeRun(ada, ids.runId, handle, new AbortController().signal);
  expect(handle).toHaveBeenCalledOnce();
  expect(logError).not.toHaveBeenCalled();
});
