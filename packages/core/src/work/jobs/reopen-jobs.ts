import type { Changeset, Job, JobRun } from '../../generated/client';
import type { CellAddress } from '../../ledger/cells';
import type { LedgerWriter } from '../../ledger/changeset';
import type { Transaction } from '../../platform/services/database';
import { watchesEveryCell } from '../routing/live-jobs';
import { definitionSchema } from './definition';
import { unpackRows } from './job-cells';

/** Those of these runs that had flagged, repaired or picked a cell that a changeset settled, or want all of theirs looked at. */
async function concernedBy(
  tx: Transaction,
  { tableId, version }: Changeset,
  runs: readonly (JobRun & { job: Job })[],
) {
  const cells = await tx.$queryRaw<(CellAddress & { jobRunIds: string[] })[]>`
    SELECT "columnId", row, ARRAY(
      SELECT unnest(c."jobRunIds") FROM "Decision" earlier JOIN "Changeset" c USING ("tableId", version)
      WHERE (earlier."columnId", earlier.row) = (d."columnId", d.row) AND version < d.version
      UNION SELECT "jobRunId" FROM "Pick" p
      WHERE (p."columnId", p.row) = (d."columnId", d.row) AND version < d.version)::text[] AS "jobRunIds"
    FROM "Decision" d
    WHERE "tableId" = ${tableId}::uuid AND version = ${version} AND kind NOT IN ('flagged', 'proposed')`;
  const ids = new Set(cells.flatMap((cell) => cell.jobRunIds));
  // Any job that covers a cell may have taken over what a cancelled one left in it.
  const hasLeftovers = (await tx.jobRun.count({ where: { id: { in: [...ids] }, state: 'cancelled' } })) > 0;
  const watching = runs.filter(
    ({ job }) => hasLeftovers || watchesEveryCell(definitionSchema.parse(job.definition)),
  );
  const watched = await tx.jobCells.findMany({
    where: {
      jobRunId: { in: watching.map(({ id }) => id) },
      columnId: { in: [...new Set(cells.map(({ columnId }) => columnId))] },
    },
  });
  for (const { jobRunId, columnId, rows } of watched) {
    const mask = unpackRows(rows);
    if (cells.some((cell) => cell.columnId === columnId && mask[cell.row])) ids.add(jobRunId);
  }
  return runs.flatMap(({ id }) => (ids.has(id) ? id : []));
}

/** The work that a changeset takes back. A withdrawal decides the very cells of that work, so it stands for it, from the oldest on. */
async function readRetracted(tx: Transaction, changeset: Changeset): Promise<Changeset | null> {
  const { tableId, version, undoes } = changeset;
  if (undoes !== null) {
    const target = await tx.changeset.findFirstOrThrow({
      where: { tableId, version: undoes },
      include: { undone: true },
    });
    // A redo brings back its original's work, such as a report or a repair that has yet to be validated.
    const { kind, jobRunIds } = target.undone ?? target;
    return kind === 'import' ? null : { ...target, jobRunIds };
  }
  if (changeset.kind !== 'edit') return null;
  const [{ createdAt }] = await tx.$queryRaw<{ createdAt: Date | null }[]>`
    SELECT min("createdAt") AS "createdAt" FROM "Changeset" WHERE "tableId" = ${tableId}::uuid AND version = (
      SELECT min(w) FROM "Decision", unnest(withdraws) w
      WHERE "tableId" = ${tableId}::uuid AND version = ${version} AND "repairVersion" IS NOT NULL)`;
  return createdAt && { ...changeset, createdAt };
}

/** What was taken back is to be done again, though it may have been the last of a job, done in a task or outside one. */
export async function reopenJobs({ tx, datasetId }: LedgerWriter, changeset: Changeset): Promise<void> {
  const undone = await readRetracted(tx, changeset);
  if (!undone) return;
  // A job that ended before the work was done cannot have counted on it.
  const runs = await tx.jobRun.findMany({
    where: {
      job: { datasetId },
      OR: [{ state: 'running' }, { state: 'done', endedAt: { gte: undone.createdAt } }],
    },
    include: { job: true },
  });
  const ids = [...undone.jobRunIds, ...(runs.length > 0 ? await concernedBy(tx, undone, runs) : [])];
  // Writing to a run that is still going keeps a routing pass from ending it meanwhile.
  await tx.jobRun.updateMany({
    where: { id: { in: ids }, state: { in: ['running', 'done'] } },
    data: { state: 'running', endedAt: null },
  });
}
