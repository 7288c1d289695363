import { LABEL_GOAL } from '@emend/core/methods';
import type { Cleaner, MethodName, Scheduler } from '@emend/engine';
import type { Table } from '@emend/table';
import { LRUCache } from 'lru-cache';
import { type Briefing, openBriefed } from './briefing';
import { DenseRows } from './dense-rows';

// An open cleaner keeps all that labels cannot change, which is most of a run's work.
const OPEN_CLEANERS = 6;
const IDLE_MS = 30 * 60 * 1000;

interface CleanerRequest {
  /** The same whenever the table is. */
  readonly cacheKey: string;
  readonly method: MethodName;
  readonly seed: number;
  readonly briefing?: Briefing;
  /** A byte for each row of the table. */
  readonly present: Uint8Array;
  readTable(): Promise<Table>;
}

export type OpenCleaner = (request: CleanerRequest) => Cleaner;

/** A cleaner that takes and gives row ids, out of one that is opened on a table without gaps. */
export function overGaps(
  present: Uint8Array,
  open: (rows: DenseRows) => Cleaner | Promise<Cleaner>,
): Cleaner {
  return {
    async nextRows(labels, { count, exclude = [] }, watch) {
      const rows = new DenseRows(present, labels);
      const departed = labels.flatMap(({ row }) => (present[row] ? [] : row));
      const request = { count, exclude: rows.placesOf([...exclude, ...departed]) };
      return (await (await open(rows)).nextRows(rows.labels(labels), request, watch)).map(rows.idOf);
    },
    async clean(labels, watch, only) {
      const rows = new DenseRows(present, labels);
      return (await (await open(rows)).clean(rows.labels(labels), watch, only)).map(rows.restore);
    },
  };
}

export function keptCleaners(scheduler: Scheduler): OpenCleaner {
  const cleaners = new LRUCache<string, Cleaner, CleanerRequest>({
    max: OPEN_CLEANERS,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { readTable, method, seed, briefing } }) =>
      openBriefed(method, await readTable(), { seed, budget: LABEL_GOAL, scheduler }, briefing),
  });
  return (request) =>
    overGaps(request.present, (rows) =>
      cleaners.forceFetch(
        [request.cacheKey, rows.key, request.method, request.seed, request.briefing?.key].join('/'),
        { context: { ...request, readTable: async () => rows.table(await request.readTable()) } },
      ),
    );
}
