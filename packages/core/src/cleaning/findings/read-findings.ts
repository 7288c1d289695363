import { type ColumnFindings, type Doubt, listFindings } from '@emend/table';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { loadFindings } from './stored-findings';

/** A run's findings for one column. */
export interface FindingsByRow extends ColumnFindings {
  readonly doubts: readonly Doubt[];
  /** The table's, when they were made. */
  readonly version: number;
}

/** Its fields, its share of the deflated bytes, and of its column's summary. */
const BYTES_PER_FINDING = 60;
export const NO_FINDINGS: FindingsByRow = {
  ...listFindings({}),
  doubts: [],
  version: 0,
};

/** So many findings take long enough to read that a page should not wait for them. */
const LARGE_RUN = 20_000;

const keyOf = (runId: string, columnId: number) => `findings/${runId}/${columnId}`;

/**
 * The run whose findings pages show: the newest that read the file in force. While a large one's are being read, a column
 * at a time, it is the one before, if this process still holds that.
 */
export async function latestCleanRunId(services: Services, table: TableHead): Promise<string | null> {
  const { db, cache, log } = services;
  const { id: tableId, newestRunId, columns } = table;
  // As a rule it has been read already, which saves every page a query.
  if (newestRunId && columns.every(({ id }) => cache.get(keyOf(newestRunId, id)))) return newestRunId;
  const runs = await db.$queryRaw<{ id: string; flagCount: number; columnIds: number[] }[]>`
    SELECT r.id::text, "flagCount", ARRAY(SELECT "columnId" FROM "Findings" WHERE "runId" = r.id AND part = 0) AS "columnIds"
    FROM "Run" r JOIN "Table" t ON t.id = r."tableId"
    WHERE t.id = ${tableId}::uuid AND kind = 'clean' AND state = 'succeeded' AND r.version >= t."loadedAt"
    ORDER BY r."createdAt" DESC LIMIT 3`;
  const [newest] = runs;
  if (!newest || newest.flagCount < LARGE_RUN) return newest?.id ?? null;
  const held = runs.find(({ id, columnIds }) =>
    columnIds.every((columnId) => cache.get(keyOf(id, columnId))),
  );
  if (!held || held === newest) return newest.id;
  const reading = cache.share(`reading/${newest.id}`, async () => {
    for (const columnId of newest.columnIds) await readFindings(services, newest.id, columnId);
    return newest;
  });
  reading.catch((error) => log.warn({ err: error, runId: newest.id }, 'Findings could not be read ahead'));
  return held.id;
}

export async function readFindings(
  { db, cache }: Services,
  runId: string | null,
  columnId: number,
): Promise<FindingsByRow> {
  if (runId === null) return NO_FINDINGS;
  return cache.load(keyOf(runId, columnId), async () => {
    const [stored, run] = await Promise.all([
      loadFindings(db, { runId, columnId }),
      db.run.findUnique({ where: { id: runId }, select: { version: true } }),
    ]);
    if (!stored) throw new Refusal('conflict', 'Newer proposals have replaced these. Please look again.');
    const { doubts = [], ...findings } = stored;
    return {
      value: { ...findings, doubts, version: run?.version ?? 0 },
      bytes: BYTES_PER_FINDING * (findings.flags.length + findings.proposals.length),
    };
  });
}
