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
  const watching = runs.filter(({ job }) => watchesEveryCell(definitionSchema.parse(job.definition)));
  const watched = await tx.jobCells.findMany({
    where: {
      jobRunId: { in: watching.map(({ id }) => id) },
      columnId: { in: [...new Set(cells.map(({ columnId }) => columnId))] },
    },
  });
  const ids = new Set(cells.flatMap((cell) => cell.jobRunIds));
  for (const { jobRunId, columnId, rows } of watched) {
    const mask = unpackRows(rows);
    if (cells.some((cell) => cell.columnId === columnId && mask[cell.row])) ids.add(jobRunId);
  }
  return runs.flatMap(({ id }) => (ids.has(id) ? id : []));
}

/** What was undone is to be done again, though it may have been the last of a job, done in a task or outside one. */
export async function reopenJobs({ tx, datasetId }: LedgerWriter, undone: Changeset): Promise<void> {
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

/** A withdrawal decides the very cells whose work it takes back, so it stands for that work, from the oldest of it on. */
export async function reopenJobsAfterWithdrawal(
  writer: LedgerWriter,
  withdrawal: Changeset,
  versions: readonly number[],
): Promise<void> {
  if (versions.length === 0) return;
  const version = versions.reduce((a, b) => Math.min(a, b));
  const { createdAt } = await writer.tx.changeset.findUniqueOrThrow({
    where: { tableId_version: { tableId: withdrawal.tableId, version } },
  });
  await reopenJobs(writer, { ...withdrawal, createdAt });
}
