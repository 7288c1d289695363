import type { Services } from '@emend/core';
import { claimRun, failRun, releaseLease, renewLease, wakeSuccessor } from '@emend/core/worker';
import { ENGINE_VERSION, type Progress } from '@emend/engine';
import { FileError } from '@emend/formats';
import type { Handler } from './handler';

/** Also how soon progress shows, and how soon a cancelled run stops computing. */
const HEARTBEAT_MS = 500;

/** Claims the run, holds it while `handle` works, and records how it ended. */
export async function executeRun(services: Services, runId: string, handle: Handler, shutdown: AbortSignal) {
  const { log } = services;
  const run = shutdown.aborted ? null : await claimRun(services, runId, ENGINE_VERSION);
  if (!run) return;

  const stop = new AbortController();
  const abort = () => stop.abort();
  let latest: Progress | undefined;
  let beating: Promise<void> | undefined;
  const heartbeat = setInterval(() => {
    beating ??= renewLease(services, run, { stage: latest?.stage, progress: latest?.fraction })
      .then((isHeld) => void (isHeld || abort()))
      .catch((error) => log.warn({ err: error, runId }, 'A heartbeat failed'))
      .finally(() => {
        beating = undefined;
      });
  }, HEARTBEAT_MS);
  shutdown.addEventListener('abort', abort);
  try {
    await handle(run, {
      signal: stop.signal,
      onProgress: (progress) => {
        latest = progress;
      },
    }).finally(() => {
      clearInterval(heartbeat);
      return beating;
    });
  } catch (error) {
    if (stop.signal.aborted) await releaseLease(services, run);
    else if (error instanceof FileError) await failRun(services, run, error.message);
    else {
      log.error({ err: error, runId }, 'A run failed');
      await failRun(services, run, 'The worker met an unexpected error. Its log has the details.');
    }
  } finally {
    shutdown.removeEventListener('abort', abort);
  }
  await wakeSuccessor(services, run);
}
