import { LABEL_GOAL } from '@emend/core/methods';
import type { Cleaner, MethodName, Scheduler, Watch } from '@emend/engine';
import type { ColumnFindings, LabelledRow, Table } from '@emend/table';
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

interface RowIdCleaner extends Pick<Cleaner, 'nextRows'> {
  /** Given `only` one column, it leaves the others out. */
  clean(labels: readonly LabelledRow[], watch?: Watch, only?: number): Promise<ColumnFindings[]>;
}

export type OpenCleaner = (request: CleanerRequest) => RowIdCleaner;

async function cleanAlone(cleaner: Cleaner, labels: readonly LabelledRow[], column: number, watch?: Watch) {
  const { jobs, gather } = await cleaner.plan(labels, { signal: watch?.signal });
  const { findings } = await cleaner.cleanColumn(jobs[column], watch);
  return [gather([])[column]?.(findings) ?? findings];
}

/** A cleaner that takes and gives row ids, out of one that is opened on a table without gaps. */
export function overGaps(
  present: Uint8Array,
  open: (rows: DenseRows) => Cleaner | Promise<Cleaner>,
): RowIdCleaner {
  return {
    async nextRows(labels, { count, exclude = [] }, watch) {
      const rows = new DenseRows(present, labels);
      const departed = labels.flatMap(({ row }) => (present[row] ? [] : row));
      const request = { count, exclude: rows.placesOf([...exclude, ...departed]) };
      return (await (await open(rows)).nextRows(rows.labels(labels), request, watch)).map(rows.idOf);
    },
    async clean(labels, watch, only) {
      const rows = new DenseRows(present, labels);
      const [cleaner, placed] = [await open(rows), rows.labels(labels)];
      const found =
        only === undefined ? cleaner.clean(placed, watch) : cleanAlone(cleaner, placed, only, watch);
      return (await found).map(rows.restore);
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
