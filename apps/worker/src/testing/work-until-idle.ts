import type { TestServices } from '@emend/core/testing';
import { inlineScheduler } from '@emend/engine';
import { expect, vi } from 'vitest';
import { startWorker } from '../start-worker';

/** Starts a worker, and stops it once no run is left. */
export async function workUntilIdle(services: TestServices): Promise<void> {
  const worker = startWorker(services, inlineScheduler);
  const countRuns = (...states: ('queued' | 'running' | 'failed')[]) =>
    services.db.run.count({ where: { state: { in: states } } });
  const isIdle = async () => (await countRuns('queued', 'running')) === 0;
  await vi.waitUntil(isIdle, { interval: 100, timeout: 100_000 }).finally(worker.stop);
  expect(await countRuns('failed')).toBe(0);
}
