import type { Changeset, Prisma } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import type { Transaction } from '../../platform/services/database';

/** Opens those of these runs that are done, and gives their ids. Routing ends again any that turns out to need nothing. */
export async function reopenRuns(
  { tx, table, committed }: LedgerWriter,
  where: Prisma.JobRunWhereInput,
): Promise<string[]> {
  const runs = await tx.jobRun.findMany({ where: { AND: where, state: { in: ['running', 'done'] } } });
  if (runs.length === 0) return [];
  // Locking a run that is still going keeps a routing pass from ending it meanwhile.
  const locked = await tx.$queryRaw<{ id: string; state: string }[]>`
    SELECT id::text, state::text FROM "JobRun" WHERE id = ANY (${runs.map(({ id }) => id)}::uuid[])
    ORDER BY "JobRun".id FOR NO KEY UPDATE`;
  const ids = locked.flatMap(({ id, state }) => (state === 'done' ? id : []));
  await tx.$executeRaw`
    WITH reopened AS (
      UPDATE "JobRun" SET state = 'running', "wasDoneAt" = "endedAt", "endedAt" = NULL
      WHERE id = ANY (${ids}::uuid[]) RETURNING id)
    UPDATE "JobCells" j SET "finishedIn" = CASE WHEN t.id = ${table.id}::uuid THEN ${committed}::int ELSE t.version END
    FROM reopened, "Column" c JOIN "Table" t ON t.id = c."tableId" WHERE j."jobRunId" = reopened.id AND j."columnId" = c.id`;
  return ids;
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
    return kind === 'import' || kind === 'step' ? null : { ...target, jobRunIds };
  }
  if (changeset.kind !== 'edit') return null;
  const [{ createdAt }] = await tx.$queryRaw<{ createdAt: Date | null }[]>`
    SELECT min("createdAt") AS "createdAt" FROM "Changeset" WHERE "tableId" = ${tableId}::uuid AND version = (
      SELECT min(w) FROM "Decision", unnest(withdraws) w
      WHERE "tableId" = ${tableId}::uuid AND version = ${version} AND kind = 'withdrawn' AND "repairVersion" IS NOT NULL)`;
  return createdAt && { ...changeset, createdAt };
}

/** What was taken back is to be done again, though it may have been the last of a job, done in a task or outside one. */
export async function reopenJobs(writer: LedgerWriter, changeset: Changeset): Promise<void> {
  if (writer.decidedCounts.has(changeset.version)) return;
  const undone = await readRetracted(writer.tx, changeset);
  if (!undone) return;
  const columns = await writer.tx.$queryRaw<{ id: number }[]>`
    SELECT DISTINCT "columnId" AS id FROM "Decision"
    WHERE "tableId" = ${undone.tableId}::uuid AND version = ${undone.version}`;
  await reopenRuns(writer, {
    OR: [
      { id: { in: undone.jobRunIds } },
      {
        cells: { some: { columnId: { in: columns.map(({ id }) => id) } } },
        // A job that ended before the work was done cannot have counted on it.
        OR: [{ endedAt: null }, { endedAt: { gte: undone.createdAt } }],
      },
    ],
  });
}
