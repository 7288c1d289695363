import { Refusal, type Services } from '@emend/core';
import {
  abandonAttempt,
  claimRun,
  clearColumnRuns,
  failRun,
  type Run,
  releaseLease,
  renewLease,
  wakeSuccessor,
} from '@emend/core/worker';
import { ENGINE_VERSION, type Progress } from '@emend/engine';
import { FileError } from '@emend/formats';
import type { Handler } from './handler';

/** Also how soon progress shows, and how soon a cancelled run stops computing. */
const HEARTBEAT_MS = 500;

const OUT_OF_MEMORY =
  'The worker ran out of memory on this table. Whoever runs Emend can raise EMEND_THREAD_MEMORY_MB.';

/** Ends an attempt, at no cost, so that the next starts from the table as it now is. */
export class Overtaken extends Error {}

/** Renews the lease, with the latest progress, until `stop`. */
function keepLease(services: Services, run: Run, onLost: () => void) {
  let latest: Progress | undefined;
  let beating: Promise<void> | undefined;
  const heartbeat = setInterval(() => {
    beating ??= renewLease(services, run, { stage: latest?.stage, progress: latest?.fraction })
      .then((isHeld) => void (isHeld || onLost()))
      .catch((error) => services.log.warn({ err: error, runId: run.id }, 'A heartbeat failed'))
      .finally(() => {
        beating = undefined;
      });
  }, HEARTBEAT_MS);
  return {
    onProgress(progress: Progress) {
      latest = progress;
    },
    async stop() {
      clearInterval(heartbeat);
      await beating;
    },
  };
}

/** Claims the run, holds it while `handle` works, and records how it ended. */
export async function executeRun(services: Services, runId: string, handle: Handler, shutdown: AbortSignal) {
  const run = shutdown.aborted ? null : await claimRun(services, runId, ENGINE_VERSION);
  if (!run) return;
  // It may have begun during the claim, and a listener added now would never hear of it.
  if (shutdown.aborted) return releaseLease(services, run);

  const stop = new AbortController();
  const abort = () => stop.abort();
  const lease = keepLease(services, run, abort);
  shutdown.addEventListener('abort', abort);
  try {
    await handle(run, { signal: stop.signal, onProgress: lease.onProgress }).finally(lease.stop);
  } catch (error) {
    if (stop.signal.aborted) await releaseLease(services, run);
    else if (error instanceof Overtaken) {
      await releaseLease(services, run);
      services.queue.wake(run);
    } else if (error instanceof FileError || error instanceof Refusal)
      await failRun(services, run, error.message);
    else if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY')
      await failRun(services, run, OUT_OF_MEMORY);
    else {
      services.log.error({ err: error, runId }, 'An attempt at a run failed');
      if (run.attemptsLeft > 0) await abandonAttempt(services, run);
      else await failRun(services, run, 'The worker met an unexpected error. Its log has the details.');
    }
  } finally {
    shutdown.removeEventListener('abort', abort);
  }
  await wakeSuccessor(services, run);
  if (run.kind === 'clean') await clearColumnRuns(services);
}
