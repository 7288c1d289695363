import type { Services } from '../../platform/services/services';
import { MAX_RUNS } from './list-runs';

/** The queues' page reads the last day's. */
const KEPT_MS = 2 * 24 * 60 * 60 * 1000;
const BATCH = 1000;
/** Looking takes a pass over the runs, so it is not done at every sweep. */
const REST_MS = 60 * 60 * 1000;

/**
 * Deletes a batch of the old runs that nothing reads, and says whether there may be more. Every edit makes a cleaning
 * run, and these are kept:
 * - those that a table lists;
 * - those that still have findings, or that a review or a release names;
 * - the first and last with each number of labels, which draw the curve and say whether it has levelled off;
 * - the last of each quarter of an hour, as a dashboard's period ends at midnight in some time zone.
 * Runs that choose rows or look for duplicates replace their own kind, but for those that failed or were cancelled.
 */
export async function pruneRuns({ db }: Services, batch = BATCH): Promise<boolean> {
  const count = await db.$executeRaw`
    DELETE FROM "Run" WHERE id IN (
      SELECT id FROM (
        SELECT id, kind, state, coalesce("finishedAt", "createdAt") AS "endedAt",
          row_number() OVER (PARTITION BY "tableId", kind ORDER BY "createdAt" DESC) AS place,
          "labelCount" = lag("labelCount") OVER steps AND "labelCount" = lead("labelCount") OVER steps
            AND floor(extract(epoch FROM "createdAt") / 900) = floor(extract(epoch FROM lead("createdAt") OVER steps) / 900)
            AS "isPassedOver"
        FROM "Run" WHERE kind IN ('clean', 'sample', 'dedupe')
        WINDOW steps AS (PARTITION BY "tableId", kind, state, method ORDER BY "createdAt")
      ) AS r
      WHERE "endedAt" < ${new Date(Date.now() - KEPT_MS)} AND place > CASE kind WHEN 'clean' THEN ${MAX_RUNS} ELSE 1 END
        AND (state IN ('failed', 'cancelled') OR kind = 'clean' AND state = 'succeeded' AND "isPassedOver")
        AND NOT EXISTS (SELECT FROM "Findings" WHERE "runId" = r.id)
        AND NOT EXISTS (SELECT FROM "Changeset" WHERE "runId" = r.id)
        AND NOT EXISTS (SELECT FROM "Release" WHERE "runId" = r.id)
      LIMIT ${batch})`;
  return count === batch;
}

const restingUntil = new WeakMap<Services['db'], number>();

/** For the sweep: a batch each time while there are more, and then none for a while. */
export async function pruneRunsIfDue(services: Services): Promise<void> {
  if (Date.now() < (restingUntil.get(services.db) ?? 0)) return;
  if (!(await pruneRuns(services))) restingUntil.set(services.db, Date.now() + REST_MS);
}
