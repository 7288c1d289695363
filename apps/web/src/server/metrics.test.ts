import { hostname } from 'node:os';
import { importRows } from '@emend/core/testing';
import { failRun, reportAlive } from '@emend/core/worker';
import { expect, test, vi } from 'vitest';
import { Browser } from './testing/browser';
import { setUpSite } from './testing/site';

const { admin, ada, services } = await setUpSite();
const { db } = services;
const scrape = (token) => new Browser().get('/api/metrics', { authorization: token && `Bearer ${token}` });

const table = await importRows(ada, [['salary'], ['1']], { name: 'Payroll' });
await failRun(services, await table.claimRun('clean'), 'It broke');
const working = await table.claimRun('clean');
await db.run.updateMany({ where: { kind: 'sample' }, data: { createdAt: new Date(Date.now() - 3_600_000) } });
await reportAlive(services, 'gone', { threads: 1, runIds: [] });
await db.heartbeat.update({ where: { workerId: 'gone' }, data: { seenAt: new Date(0) } });
const beat = () => reportAlive(services, 'busy', { threads: 3, runIds: [working.id] });

test('metrics are off without a token, and need it when there is one', async () => {
  vi.stubEnv('EMEND_METRICS_TOKEN', '');
  expect([(await scrape(null)).status, (await scrape(' ')).status]).toEqual([404, 404]);
  vi.stubEnv('EMEND_METRICS_TOKEN', 'open');
  const responses = [
    await scrape(null),
    await scrape('opens'),
    await admin.get('/api/metrics'),
    await scrape('open'),
  ];
  expect(responses.map(({ status }) => status)).toEqual([401, 401, 401, 200]);
});

test('they count requests, runs and workers, and name no data', async () => {
  vi.stubEnv('EMEND_METRICS_TOKEN', 'open');
  await admin.call('getTable', { tableId: table.tableId });
  await admin.post('/internal/call/Payroll');
  await beat();
  const text = await (await scrape('open')).text();
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'emend_request_duration_seconds_count{route="getTable",status="200"} 1',
      'emend_request_duration_seconds_count{route="unknown",status="404"} 1',
      'emend_runs{kind="sample",state="queued"} 1',
      'emend_runs{kind="clean",state="running"} 1',
      'emend_runs_ended_last_day{kind="clean",state="failed"} 1',
      expect.stringMatching(/^emend_queue_oldest_wait_seconds\{kind="sample"\} 3[6-9]\d\d\b/),
      'emend_queue_oldest_wait_seconds{kind="dedupe"} 0',
      'emend_workers 1',
      `emend_worker_threads{host="${hostname()}",pid="${process.pid}"} 3`,
    ]),
  );
  expect(text).not.toMatch(new RegExp(`Payroll|salary|Ada|${table.tableId}`));
});

test('the admin’s page gets each worker’s runs, and the failures', async () => {
  // A queue that is slow to make its first connection counts as down.
  await expect.poll(() => admin.call('getQueues')).toMatchObject({ isQueueUp: true });
  await beat();
  const { workers, queues, failures } = await admin.call('getQueues');
  expect(workers).toMatchObject([
    { host: hostname(), threads: 3, runs: [{ id: working.id, about: 'Payroll' }] },
  ]);
  expect(workers[0].memoryBytes).toBeGreaterThan(2 ** 20);
  expect(queues.find(({ kind }) => kind === 'clean')).toMatchObject({
    active: { running: 1 },
    recent: { failed: 1 },
  });
  expect(failures).toMatchObject([{ kind: 'clean', about: 'Payroll', error: 'It broke' }]);

  await failRun(services, working, 'Long ago');
  await db.run.update({ where: { id: working.id }, data: { finishedAt: new Date(0) } });
  expect(await admin.call('getQueues')).toMatchObject({
    workers: [{ runs: [] }],
    failures: [{ error: 'It broke' }],
  });
});
