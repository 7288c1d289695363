import { groupBy } from '@emend/table';
import type { Prisma } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';

export type CellTaskKind = 'repair' | 'validate';

export const OPEN = { in: ['queued', 'claimed'] } satisfies Prisma.EnumTaskStateFilter;

/**
 * Takes the cells off the author's tasks, wherever they did the work, and says for which jobs it was. Other
 * people's tasks on those cells go at the next routing pass.
 */
export async function finishTasks(
  { tx, request: { authorId } }: LedgerWriter,
  kind: CellTaskKind,
  cells: readonly { column: { id: number }; row: number }[],
): Promise<string[]> {
  const jobRunIds = new Set<string>();
  for (const [columnId, inColumn] of groupBy(cells, ({ column }) => column.id)) {
    const answered = new Set(inColumn.map(({ row }) => row));
    const tasks = await tx.task.findMany({
      where: { assigneeId: authorId, state: OPEN, kind, columnId, rows: { hasSome: [...answered] } },
    });
    for (const { id, rows, jobRunId } of tasks) {
      const left = rows.filter((row) => !answered.has(row));
      const data =
        left.length > 0 ? { rows: left, row: left[0] } : { state: 'done' as const, closedAt: new Date() };
      // It may have changed hands since it was read.
      await tx.task.updateMany({ where: { id, assigneeId: authorId }, data });
      if (jobRunId) jobRunIds.add(jobRunId);
    }
  }
  return [...jobRunIds];
}
