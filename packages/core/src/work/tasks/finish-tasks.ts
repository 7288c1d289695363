import { groupBy } from '@emend/table';
import type { Prisma } from '../../generated/client';
import type { CellAddress } from '../../ledger/cells';
import type { Follower, LedgerWriter } from '../../ledger/changeset';
import { inForce } from '../../platform/table/in-force';

export type CellTaskKind = 'repair' | 'validate';

export const OPEN = { in: ['queued', 'claimed'] } satisfies Prisma.EnumTaskStateFilter;

/**
 * Takes the cells off the author's tasks, wherever they did the work, and says for which jobs it was. Other
 * people's tasks on those cells go at the next routing pass.
 */
export async function finishTasks(
  { tx, version, request: { authorId } }: LedgerWriter,
  kind: CellTaskKind,
  cells: readonly CellAddress[],
): Promise<string[]> {
  const jobRunIds = new Set<string>();
  for (const [columnId, inColumn] of groupBy(cells, (cell) => cell.columnId)) {
    const answered = new Set(inColumn.map(({ row }) => row));
    const tasks = await tx.task.findMany({
      where: { assigneeId: authorId, state: OPEN, kind, columnId, rows: { hasSome: [...answered] } },
    });
    for (const { id, rows, jobRunId } of tasks) {
      const left = rows.filter((row) => !answered.has(row));
      const data =
        left.length > 0 ? { rows: left, row: left[0] } : { state: 'done' as const, closedAt: new Date() };
      // It may have changed hands since it was read.
      await tx.task.updateMany({
        where: { id, assigneeId: authorId },
        data: { ...data, answeredIn: { push: version + 1 } },
      });
      if (jobRunId) jobRunIds.add(jobRunId);
    }
  }
  return [...jobRunIds];
}

/**
 * A task whose answers have all been undone is dropped, so that it counts neither as done nor against the budget, and
 * routing hands its cells out again. A redo makes it done again. One that was only part done is forgotten.
 */
export const recountTasks: Follower = async ({ tx }, { tableId, undoes }) => {
  if (undoes === null) return;
  await tx.$executeRaw`
    WITH touched AS (
      SELECT id, state IN ('queued', 'claimed') AS "isOpen", EXISTS (
        SELECT FROM "Changeset" c WHERE "tableId" = t."tableId" AND version = ANY (t."answeredIn") AND ${inForce('c')}) AS stands
      FROM "Task" t WHERE "tableId" = ${tableId}::uuid AND (
        SELECT coalesce(undoes, version) FROM "Changeset" WHERE "tableId" = ${tableId}::uuid AND version = ${undoes}) = ANY ("answeredIn"))
    UPDATE "Task" t SET state = CASE WHEN stands THEN 'done' ELSE 'dropped' END::"TaskState",
      "closedAt" = coalesce("closedAt", ${new Date()}), "answeredIn" = CASE WHEN "isOpen" THEN '{}' ELSE "answeredIn" END
    FROM touched WHERE t.id = touched.id AND NOT (stands AND "isOpen") AND (stands OR state <> 'dropped')`;
};
