import { groupBy } from '@emend/table';
import type { Prisma, Task } from '../../generated/client';
import type { CellAddress } from '../../ledger/cells';
import type { Follower, LedgerWriter } from '../../ledger/changeset';
import { lookUp } from '../../ledger/look-up';
import type { Transaction } from '../../platform/services/database';
import { inForce } from '../../platform/table/in-force';
import { tasksHolding } from './holding';
import { withRowsLeft } from './minutes';

export type CellTaskKind = 'repair' | 'validate';

export const OPEN = { in: ['queued', 'claimed'] } satisfies Prisma.EnumTaskStateFilter;

/** Part of a pattern becomes a done task of its own, so that the budget can follow the undo of each answer. */
async function finishCells(tx: Transaction, task: Task, answered: ReadonlySet<number>, version: number) {
  const { id, ...fields } = task;
  // It may have changed hands since it was read.
  const where = { id, assigneeId: task.assigneeId };
  const done = { state: 'done' as const, closedAt: new Date(), answeredIn: [version] };
  const left = task.rows.filter((row) => !answered.has(row));
  if (left.length === 0) return void (await tx.task.updateMany({ where, data: done }));
  const rest = withRowsLeft(task.kind as CellTaskKind, task, left);
  const { count } = await tx.task.updateMany({ where, data: { ...rest, answeredIn: [version] } });
  if (count === 0) return;
  const rows = task.rows.filter((row) => answered.has(row));
  const share = { rows, row: rows[0], minutes: task.minutes - rest.minutes, cost: task.cost - rest.cost };
  await tx.task.create({ data: { ...fields, ...done, ...share } });
}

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
  if (cells.length === 0) return [];
  const byColumn = [...groupBy(cells, (cell) => cell.columnId)].map(
    ([id, own]) => [id, own.map(({ row }) => row)] as const,
  );
  const held = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM ${tasksHolding(byColumn, OPEN.in)} t WHERE "assigneeId" = ${authorId} AND kind = ${kind}::"TaskKind"`;
  if (held.length === 0) return [];
  const answeredBy = new Map(byColumn.map(([id, rows]) => [id, new Set(rows)]));
  const where = { id: { in: held.map(({ id }) => id) } };
  for (const task of await tx.task.findMany({ where, orderBy: { id: 'asc' } })) {
    const answered = answeredBy.get(task.columnId as number) as Set<number>;
    if (task.assigneeId !== authorId || !task.rows.some((row) => answered.has(row))) continue;
    await finishCells(tx, task, answered, version + 1);
    if (task.jobRunId) jobRunIds.add(task.jobRunId);
  }
  return [...jobRunIds];
}

/**
 * A task whose answer is undone is dropped, so that it counts neither as done nor against the budget, and a redo makes it
 * done again. The open rest of its pattern is dropped too, so that routing hands the pattern out whole. So is a
 * task that was handed out on its cells since and that nobody has touched, so that routing gives it back to who had it.
 */
export const recountTasks: Follower = async ({ tx }, { tableId, version, undoes }) => {
  if (undoes === null) return;
  await tx.$executeRaw`
    WITH touched AS (
      SELECT id, state IN ('queued', 'claimed') AS "isOpen", EXISTS (
        SELECT FROM "Changeset" c WHERE "tableId" = t."tableId" AND version = ANY (t."answeredIn") AND ${inForce('c')}) AS stands
      FROM "Task" t WHERE "tableId" = ${tableId}::uuid AND (
        SELECT coalesce(undoes, version) FROM "Changeset" WHERE "tableId" = ${tableId}::uuid AND version = ${undoes}) = ANY ("answeredIn"))
    UPDATE "Task" t SET state = CASE WHEN stands THEN 'done' ELSE 'dropped' END::"TaskState",
      "closedAt" = coalesce("closedAt", ${new Date()}), "answeredIn" = CASE WHEN stands OR state = 'done' THEN "answeredIn" ELSE '{}' END
    FROM touched WHERE t.id = touched.id AND NOT (stands AND "isOpen")`;
  await tx.$executeRaw`
    UPDATE "Task" t SET state = 'dropped', "closedAt" = ${new Date()}
    WHERE "tableId" = ${tableId}::uuid AND state = 'queued' AND NOT "isByHand" AND coalesce(cardinality("declinedBy"), 0) = 0
      AND "createdAt" >= (SELECT "createdAt" FROM "Changeset" WHERE "tableId" = ${tableId}::uuid AND version = ${undoes})
      -- Another file in force bears on every cell.
      AND (${version} = (SELECT "loadedAt" FROM "Table" WHERE id = ${tableId}::uuid) OR EXISTS (
        SELECT FROM (SELECT t."columnId", unnest(t.rows) AS row) cell JOIN ${lookUp('Decision', 'cell', `${version}`)} d ON true OFFSET 0))`;
};
