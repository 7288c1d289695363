import type { Services } from '@emend/core';
import { LABEL_GOAL, type MethodName } from '@emend/core/methods';
import {
  type LearningInput,
  publishFindings,
  publishTasks,
  ROWS_QUEUED,
  readImportedTable,
  readLearningInput,
  readTakenRows,
} from '@emend/core/worker';
import { type Cleaner, methods, type Scheduler } from '@emend/engine';
import { LRUCache } from 'lru-cache';
import type { Handler } from './handler';

// An open cleaner keeps all that labels cannot change, which is most of a run's work.
const OPEN_CLEANERS = 4;
const IDLE_MS = 30 * 60 * 1000;

/** The two runs that follow each label: choosing the next rows, and cleaning the table. */
export function learningHandlers(
  services: Services,
  scheduler: Scheduler,
): Record<'sample' | 'clean', Handler> {
  const cleaners = new LRUCache<string, Cleaner, LearningInput>({
    max: OPEN_CLEANERS,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { table, method, seed } }) =>
      methods[method as MethodName].open(await readImportedTable(services, table), {
        seed,
        budget: LABEL_GOAL,
        scheduler,
      }),
  });
  const cleanerFor = (input: LearningInput) =>
    cleaners.forceFetch(`${input.table.id}/${input.method}/${input.seed}`, { context: input });

  return {
    async sample(run, watch) {
      const input = await readLearningInput(services, run);
      const request = { count: ROWS_QUEUED, exclude: await readTakenRows(services.db, input.table.id) };
      const rows = await (await cleanerFor(input)).nextRows(input.labels, request, watch);
      await publishTasks(services, run, input.table.id, rows);
    },
    async clean(run, watch) {
      const input = await readLearningInput(services, run);
      const findings = await (await cleanerFor(input)).clean(input.labels, watch);
      await publishFindings(services, run, input, findings);
    },
  };
}
