import type { JobDefinition } from '../jobs/definition';
import { type JobCells, packRows, selectCells, unpackRows } from '../jobs/job-cells';
import { Refusal } from '../refusal';
import type { Services } from '../services/services';
import { readHeads } from '../snapshot/head';
import { readPresentRows } from '../snapshot/present-rows';

/**
 * Brings the cells of a run under way up to the files in force: it gains those that its filters choose now, and loses
 * the rows that have left. Whoever first reads the run after a load does this, so nobody works from the old cells.
 */
export async function addLoadedCells(
  services: Services,
  jobRunId: string,
  datasetId: string,
  { cells: selections }: JobDefinition,
): Promise<void> {
  const { db } = services;
  const outdated = await db.$queryRaw<
    { columnId: number; tableId: string; loadedAt: number; rows: Uint8Array }[]
  >`
    SELECT j."columnId", c."tableId"::text, j."loadedAt", j.rows
    FROM "JobCells" j JOIN "Column" c ON c.id = j."columnId" JOIN "Table" t ON t.id = c."tableId"
    WHERE j."jobRunId" = ${jobRunId}::uuid AND j."loadedAt" < t."loadedAt"`;
  if (outdated.length === 0) return;
  const tables = await readHeads(db, datasetId);
  // A filter may name a rule that has been retired since. That must not hold up the dataset's other jobs.
  const chosen: JobCells = await selectCells(services, tables, selections).catch((error) => {
    if (error instanceof Refusal) return new Map();
    throw error;
  });
  for (const table of tables) {
    for (const { columnId, loadedAt, rows } of outdated.filter(({ tableId }) => tableId === table.id)) {
      const [had, gains, { mask }] = [
        unpackRows(rows),
        chosen.get(columnId),
        await readPresentRows(services, table),
      ];
      const cells = mask.map((isPresent, row) => isPresent & (had[row] | (gains?.[row] ?? 0)));
      await db.jobCells.updateMany({
        where: { jobRunId, columnId, loadedAt },
        data: { rows: packRows(cells), loadedAt: table.loadedAt },
      });
    }
  }
}
