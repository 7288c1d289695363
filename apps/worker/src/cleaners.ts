import { LABEL_GOAL } from '@emend/core/methods';
import type { References } from '@emend/core/worker';
import type { Cleaner, MethodName, Scheduler } from '@emend/engine';
import type { Table } from '@emend/table';
import { LRUCache } from 'lru-cache';
import { openWithReferences } from './agents/references';

// An open cleaner keeps all that labels cannot change, which is most of a run's work.
const OPEN_CLEANERS = 6;
const IDLE_MS = 30 * 60 * 1000;

export interface CleanerRequest {
  /** The same whenever the table is. */
  readonly cacheKey: string;
  readonly method: MethodName;
  readonly seed: number;
  readonly references?: References;
  readTable(): Promise<Table>;
}

export type OpenCleaner = (request: CleanerRequest) => Promise<Cleaner>;

export function keptCleaners(scheduler: Scheduler): OpenCleaner {
  const cleaners = new LRUCache<string, Cleaner, CleanerRequest>({
    max: OPEN_CLEANERS,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { readTable, method, seed, references } }) =>
      openWithReferences(method, await readTable(), { seed, budget: LABEL_GOAL, scheduler }, references),
  });
  return (request) =>
    cleaners.forceFetch(
      `${request.cacheKey}/${request.method}/${request.seed}/${request.references?.key ?? ''}`,
      { context: request },
    );
}
