import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { closeServices, servicesFromEnvironment, useCases } from '@emend/core';
import { migrate, startLocalPostgres } from '@emend/database';
import { expect, onTestFinished, test, vi } from 'vitest';
import { seedDemo } from './seed-demo';

const { getInbox, listExpertise, listJobs, listJobTasks, listReports } = useCases;

/** As the launcher does it: a Postgres of its own, and the worker in another process. */
async function startInstallation() {
  const folder = await mkdtemp(join(tmpdir(), 'emend demo '));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const postgres = await startLocalPostgres(join(folder, 'postgres'), { durable: false });
  onTestFinished(postgres.stop);
  await migrate(postgres.url);
  vi.stubEnv('DATABASE_URL', postgres.url);
  const worker = spawn(process.execPath, ['--import', 'tsx', 'src/main.ts'], {
    cwd: join(import.meta.dirname, '../../worker'),
    stdio: 'inherit',
  });
  const exited = once(worker, 'exit');
  onTestFinished(async () => {
    worker.kill();
    await exited;
  });
  const services = servicesFromEnvironment();
  onTestFinished(() => closeServices(services));
  return services;
}

/** Only ends a hang. Three processes share the work, which on a busy machine outlasts the usual limit. */
const timeout = 600_000;

test('the demo leaves work for each role, and is not seeded twice', { timeout }, async () => {
  const services = await startInstallation();
  const { ada, dan, cleo, omar, pia, vera, tom, elif, max, datasetId } = await seedDemo(
    services,
    'a password',
  );

  const reports = (await listReports(dan, {})).map(({ outcome, isValidated }) => `${outcome} ${isValidated}`);
  expect(reports).toEqual(
    expect.arrayContaining(['open false', 'repaired false', 'repaired true', 'kept true']),
  );
  for (const curator of [cleo, omar, pia]) {
    const { repair, label } = await getInbox(curator, {});
    expect(repair).not.toEqual([]);
    expect(label).not.toEqual([]);
  }
  for (const validator of [vera, tom]) expect((await getInbox(validator, {})).validate).not.toEqual([]);
  expect((await getInbox(elif, {})).watch).not.toEqual([]);
  expect((await getInbox(ada, {})).uncovered).not.toEqual([]);

  const jobs = await listJobs(max, { datasetId });
  expect(new Set(jobs.map(({ state }) => state))).toEqual(new Set(['running', 'done']));
  const jobId = jobs.find(({ name }) => name.includes('year’s orders')).id;
  const { tasks } = await listJobTasks(max, { jobId, number: 1, show: 'open' });
  expect(tasks.some(({ kind, cellCount }) => kind === 'repair' && cellCount > 1)).toBe(true);
  expect(await listExpertise(max, { datasetId })).toContainEqual(
    expect.objectContaining({ userId: cleo.actor.id, kind: 'repair', columnTitle: 'City', correct: 2 }),
  );

  expect((await useCases.getCulprits(max, { datasetId })).culprits[0].name).toBe('Category → Product');

  await expect(seedDemo(services, 'a password')).rejects.toThrow('needs an empty database');
});
