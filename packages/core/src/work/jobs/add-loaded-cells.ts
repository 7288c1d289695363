import type { JobRun } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { ACTIVE } from '../../platform/runs/active';
import type { Services } from '../../platform/services/services';
import { readHeads } from '../../platform/table/head';
import { cancelJobRuns } from './cancel-runs';
import { tooManyCells } from './cell-limits';
import type { JobDefinition } from './definition';
import { countCells, packRows, selectCells, unpackRows } from './job-cells';

/** Whether a selection goes by what the method finds, and the method has yet to look at the file. */
async function awaitsFindings({ db }: Services, { tableId, view }: JobDefinition['cells'][number]) {
  if (!view?.facets.some(({ kind }) => kind === 'state')) return false;
  const { loadedAt } = await db.table.findUniqueOrThrow({ where: { id: tableId } });
  const where = { tableId, kind: 'clean' as const };
  if (await db.run.count({ where: { ...where, state: 'succeeded', version: { gte: loadedAt } } }))
    return false;
  return (await db.run.count({ where: { ...where, state: ACTIVE } })) > 0;
}

/**
 * Gives a run under way the cells that its filters choose in a file that has been loaded since. Whoever first reads the
 * run after a load does this, so nobody works from the old cells. Gives the state that the run is to be taken in.
 */
export async function addLoadedCells(
  services: Services,
  { id: jobRunId, state }: JobRun,
  datasetId: string,
  definition: JobDefinition,
): Promise<JobRun['state']> {
  const { db } = services;
  const outdated = await db.$queryRaw<
    { columnId: number; tableId: string; loadedAt: number; rows: Uint8Array }[]
  >`
    SELECT j."columnId", c."tableId"::text, j."loadedAt", j.rows
    FROM "JobCells" j JOIN "Column" c ON c.id = j."columnId" JOIN "Table" t ON t.id = c."tableId"
    WHERE j."jobRunId" = ${jobRunId}::uuid AND j."loadedAt" < t."loadedAt"`;
  if (outdated.length === 0) return state;
  const tables = await readHeads(services, datasetId);
  for (const selection of definition.cells) if (await awaitsFindings(services, selection)) return 'paused';
  try {
    const chosen = await selectCells(services, tables, definition.cells);
    const excess = tooManyCells(definition, countCells(chosen));
    if (excess) throw new Refusal('tooLarge', excess);
    for (const table of tables) {
      for (const { columnId, loadedAt, rows } of outdated.filter(({ tableId }) => tableId === table.id)) {
        const had = unpackRows(rows);
        const heirOf = table.columns.find(({ id }) => id === columnId)?.heirOf ?? [];
        const [own = had] = [columnId, ...heirOf].flatMap((id) => chosen.get(id) ?? []);
        const cells = own.map((isChosen, row) => isChosen | had[row]);
        await db.jobCells.updateMany({
          where: { jobRunId, columnId, loadedAt },
          data: { rows: packRows(cells), loadedAt: table.loadedAt },
        });
      }
    }
    return state;
  } catch (error) {
    // A filter may name a rule that has been retired since. That must not hold up the dataset's other jobs.
    if (!(error instanceof Refusal)) throw error;
    const note =
      error.code === 'tooLarge' ? error.message : 'Its cells can no longer be chosen as they were.';
    await db.$transaction((tx) =>
      cancelJobRuns(tx, [jobRunId], `It could not go on with the new file. ${note}`),
    );
    return 'cancelled';
  }
}
