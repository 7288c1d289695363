import { Prisma, type Task as StoredTask } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import type { CellTaskKind } from '../tasks/finish-tasks';

/** An open task on cells. */
export type Task = Pick<
  StoredTask,
  | 'id'
  | 'state'
  | 'rows'
  | 'weight'
  | 'minutes'
  | 'cost'
  | 'assigneeId'
  | 'isByHand'
  | 'declinedBy'
  | 'claimedUntil'
> & { readonly kind: CellTaskKind; readonly columnId: number; readonly jobRunId: string };

/** Those among `tasks`, which is SQL for rows of "Task", oldest first. They may be many, so they come as one value. */
export async function readOpenTasks(db: Transaction, tasks: Prisma.Sql): Promise<Task[]> {
  const [{ json }] = await db.$queryRaw<{ json: string }[]>`
    SELECT coalesce(json_agg(t ORDER BY id), '[]')::text AS json FROM (
      SELECT id, kind, state, "columnId", rows, "jobRunId", weight, minutes, cost, "assigneeId", "isByHand", "declinedBy",
        "claimedUntil" AT TIME ZONE 'UTC' AS "claimedUntil"
      FROM ${tasks} chosen WHERE kind <> 'label' AND state IN ('queued', 'claimed')) t`;
  const found: Task[] = JSON.parse(json);
  for (const task of found) task.claimedUntil &&= new Date(task.claimedUntil);
  return found;
}

export const tasksInTables = (tables: readonly { id: string }[]) =>
  Prisma.sql`(SELECT * FROM "Task" WHERE "tableId" = ANY (${tables.map(({ id }) => id)}::uuid[]))`;
