import type { Run } from '../../generated/client';
import { held } from '../../platform/runs/lease';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { OPEN } from '../tasks/finish-tasks';
import { withRowsLeft } from '../tasks/minutes';
import type { Task } from './open-tasks';
import type { reviewTasks } from './review-tasks';

/** The cells that leave a pattern become a dropped task, so that an undo can give them back to its holder. */
function recordLostRows(db: Transaction, { id, rows }: Task, left: readonly number[]) {
  const staying = new Set(left);
  const lost = rows.filter((row) => !staying.has(row));
  return db.$executeRaw`
    INSERT INTO "Task" (kind, "tableId", "columnId", "jobRunId", "assigneeId", reason, "isByHand", "createdAt", state, "closedAt", row, rows)
    SELECT kind, "tableId", "columnId", "jobRunId", "assigneeId", reason, "isByHand", "createdAt", 'dropped', ${new Date()}, ${lost[0]}, ${lost}::int[]
    FROM "Task" WHERE id = ${id} AND "assigneeId" IS NOT NULL`;
}

/** Not one that has changed hands, or whose claim was renewed, since it was read. Gives the ids of those. */
async function release(db: Transaction, tasks: readonly Task[]): Promise<number[]> {
  if (tasks.length === 0) return [];
  const missed = await db.$queryRaw<{ id: number }[]>`
    WITH was AS (
      SELECT * FROM unnest(${tasks.map(({ id }) => id)}::int[], ${tasks.map(({ assigneeId }) => assigneeId)}::text[],
        ${tasks.map(({ claimedUntil }) => claimedUntil?.toISOString() ?? null)}::timestamp[]) AS was (id, holder, until)),
    released AS (
      UPDATE "Task" t SET state = 'queued', "assigneeId" = NULL, "claimedUntil" = NULL, "isByHand" = false, cost = 0 FROM was
      WHERE t.id = was.id AND t.state IN ('queued', 'claimed') AND t."assigneeId" = holder
        AND t."claimedUntil" IS NOT DISTINCT FROM until
      RETURNING t.id)
    SELECT id FROM was EXCEPT SELECT id FROM released`;
  return missed.map(({ id }) => id);
}

/** Drops, trims and takes back tasks, unless the run is in other hands. Gives the ids of those that the next pass must look at. */
export async function storeReview(
  { db }: Services,
  run: Run,
  { changed, released, droppedIds, onlyClaimedIds }: ReturnType<typeof reviewTasks>,
): Promise<number[]> {
  if (changed.length + released.length + droppedIds.length === 0) return onlyClaimedIds;
  if ((await db.run.count({ where: held(run) })) === 0) return [];
  for (const { task, draft } of changed) {
    const { rows, weight } = draft;
    if (rows.length < task.rows.length) await recordLostRows(db, task, rows);
    // Not if its holder has done some of its cells since it was read, or they would come back.
    await db.task.updateMany({
      where: { id: task.id, state: OPEN, rows: { equals: task.rows } },
      data: { ...withRowsLeft(task.kind, task, rows), weight },
    });
  }
  if (droppedIds.length > 0) {
    await db.$executeRaw`
      UPDATE "Task" SET state = 'dropped', "closedAt" = ${new Date()}
      WHERE id = ANY (${droppedIds}::int[]) AND state IN ('queued', 'claimed')`;
  }
  return onlyClaimedIds.concat(await release(db, released));
}
