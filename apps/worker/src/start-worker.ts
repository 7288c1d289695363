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
  restBefore,
  routeWork,
  runCourier,
  runWriteBack,
  sweep,
  writeDownload,
} from '@emend/core/worker';
import type { Scheduler } from '@emend/engine';
import { askAgent } from './ask-agent';
import { runColumn } from './column-run';
import { keptDesks } from './desk';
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
  const openDesk = keptDesks(scheduler);
  const handlers: Record<WorkerKind, Handler> = {
    dedupe: findDuplicates(services, scheduler),
    agent: askAgent(services, { openDesk, scheduler }),
    route: (run) => routeWork(services, run),
    request: (run, watch) => answerRequest(services, run, HEAVY_WORK, watch),
    download: (run, watch) => writeDownload(services, run, HEAVY_FILES, watch),
    send: (run, { signal }) => runWriteBack(services, run, signal),
    column: runColumn(services, openDesk),
    import: importFile(services),
    ...learningHandlers(services, openDesk, fanOutRows),
  };
  // A column keeps about one thread busy, and one more fills the gaps. Any others are better left for another worker.
  const atOnce = (kind: WorkerKind) => (kind === 'column' ? scheduler.threads + 1 : RUNS_AT_ONCE);
  const runsInHand = new Set<Run>();
  const handle = guard((run, control) => {
    runsInHand.add(run);
    return handlers[run.kind as WorkerKind](run, control).finally(() => runsInHand.delete(run));
  });
  async function take(id: string, kind: WorkerKind) {
    const restMs = kind === 'sample' || kind === 'clean' ? await restBefore(services, id) : 0;
    if (restMs === 0) return executeRun(services, id, handle, shutdown.signal);
    // Should this worker stop meanwhile, another's sweep finds the run.
    void setTimeout(restMs, undefined, { ref: false }).then(() => {
      if (!shutdown.signal.aborted) services.queue.wake({ id, kind });
    });
  }
  const consumers = (Object.keys(handlers) as WorkerKind[]).map((kind) =>
    services.queue.consume(kind, atOnce(kind), (runId) => take(runId, kind)),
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
