import { Worker } from 'node:worker_threads';
import type { Services } from '@emend/core';
import type { Run } from '@emend/core/worker';
import type { Handler } from './handler';

const RENEWALS_A_LEASE = 4;

/**
 * Parsing a workbook or matching a reload can keep the main thread from its heartbeat for longer than a lease. A
 * thread of its own renews them too, and stops with the process if that is frozen or killed.
 */
export function startLeaseGuard({ timing: { leaseMs }, log }: Services, databaseUrl: string) {
  const everyMs = leaseMs / RENEWALS_A_LEASE;
  const thread = new Worker(new URL('./lease-thread.js', import.meta.url), {
    workerData: { databaseUrl, leaseMs, everyMs },
    execArgv: [],
  });
  thread.on('message', (error) => log.warn({ err: error }, 'A lease was not renewed'));
  const held = new Set<Run>();
  const tell = () => thread.postMessage([...held].map(({ id, attempt }) => ({ id, attempt })));
  const ticking = setInterval(tell, everyMs);
  return {
    around:
      (handle: Handler): Handler =>
      async (run, watch) => {
        held.add(run);
        tell();
        try {
          await handle(run, watch);
        } finally {
          held.delete(run);
          tell();
        }
      },
    async close(): Promise<void> {
      clearInterval(ticking);
      await thread.terminate();
    },
  };
}
