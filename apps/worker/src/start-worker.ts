import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Services } from '@emend/core';
import {
  answerRequest,
  HEAVY_FILES,
  HEAVY_WORK,
  keepSchedules,
  type Run,
  type RunKind,
  reportAlive,
  reportGone,
  routeWork,
  runCourier,
  runWriteBack,
  sweep,
  writeDownload,
} from '@emend/core/worker';
import type { Scheduler } from '@emend/engine';
import { askAgent } from './ask-agent';
import { keptCleaners } from './cleaners';
import { executeRun } from './execute-run';
import { FAN_OUT_ROWS } from './fan-out';
import { findDuplicates } from './find-duplicates';
import type { Handler } from './handler';
import { importFile } from './import-file';
import { learningHandlers } from './learn';

/** Two of each, so that one large table does not hold up everyone else's. They share the thread pool. */
const RUNS_AT_ONCE = 2;

/** Outside programs come for their runs themselves. */
type WorkerKind = Exclude<RunKind, 'outside'>;

export function startWorker(
  services: Services,
  scheduler: Scheduler,
  {
    sweepEveryMs = services.timing.sweepMs,
    guard = (handle: Handler) => handle,
    fanOutRows = FAN_OUT_ROWS,
  } = {},
) {
  const workerId = randomUUID();
  const shutdown = new AbortController();
  const openCleaner = keptCleaners(scheduler);
  const handlers: Record<WorkerKind, Handler> = {
    dedupe: findDuplicates(services, scheduler),
    agent: askAgent(services, { openCleaner, scheduler }),
    route: (run) => routeWork(services, run),
    request: (run) => answerRequest(services, run, HEAVY_WORK),
    download: (run, { signal }) => writeDownload(services, run, HEAVY_FILES, signal),
    send: (run, { signal }) => runWriteBack(services, run, signal),
    import: importFile(services),
    ...learningHandlers(services, openCleaner, fanOutRows),
  };
  // A column keeps about one thread busy, and one that had to wait here is better left for another worker.
  const atOnce = (kind: WorkerKind) => (kind === 'column' ? scheduler.threads : RUNS_AT_ONCE);
  const runsInHand = new Set<Run>();
  const handle = guard((run, control) => {
    runsInHand.add(run);
    return handlers[run.kind as WorkerKind](run, control).finally(() => runsInHand.delete(run));
  });
  const consumers = (Object.keys(handlers) as WorkerKind[]).map((kind) =>
    services.queue.consume(kind, atOnce(kind), (runId) =>
      executeRun(services, runId, handle, shutdown.signal),
    ),
  );

  async function keepHouse() {
    while (!shutdown.signal.aborted) {
      const runIds = Array.from(runsInHand, ({ id }) => id);
      await reportAlive(services, workerId, { threads: scheduler.threads, runIds })
        .then(() => sweep(services))
        .catch((error) => services.log.warn({ err: error }, 'A sweep failed'));
      // Rejects only to end the wait at shutdown.
      await setTimeout(sweepEveryMs, undefined, { signal: shutdown.signal }).catch(() => {});
    }
  }
  const housekeeping = keepHouse();
  const schedules = keepSchedules(services, shutdown.signal, sweepEveryMs);
  const courier = runCourier(services, shutdown.signal);

  return {
    /** Hands back the runs in progress, for the next worker to take up. */
    async stop(): Promise<void> {
      shutdown.abort();
      await Promise.all([housekeeping, courier, ...consumers.map((consumer) => consumer.close())]);
      // One may be waiting for a release that no worker is left to hash. The next takes it up.
      await Promise.race([schedules, setTimeout(services.timing.sweepMs, undefined, { ref: false })]);
      await reportGone(services, workerId);
    },
  };
}
