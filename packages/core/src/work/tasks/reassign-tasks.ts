import { z } from 'zod';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import { subjectOf } from '../../ledger/subject';
import { Refusal } from '../../platform/refusal';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { readHeads, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseJob } from '../jobs/authorise-job';
import { objectionTo } from '../routing/review-tasks';
import { readRoster } from '../routing/roster';
import { type CellTaskKind, OPEN } from './finish-tasks';

/**
 * An admin gives some of a job's tasks, or all of one person's of a kind, to someone else. That overrides what the
 * person is declared to know, their capacity and the budget, but never their role, hidden columns or independence.
 */
export const reassignTasks = defineUseCase(
  z.object({
    jobId: field.id,
    which: z.union([
      z.object({ taskIds: z.array(field.index).max(1000) }),
      z.object({ assigneeId: z.string().nullable(), kind: z.enum(['repair', 'validate']) }),
    ]),
    userId: z.string(),
  }),
  async (context, { jobId, which, userId }) => {
    const { db, actor } = context;
    const { datasetId } = (await authoriseJob(context, jobId, 'manage')).job;
    const chosen = 'taskIds' in which ? { id: { in: which.taskIds } } : which;
    const tasks = await db.task.findMany({ where: { ...chosen, state: OPEN, jobRun: { jobId } } });
    const tables = await readHeads(context, datasetId);
    const [member] = await readRoster(context, datasetId, tables, userId);

    const columnIds = [...new Set(tasks.map(({ columnId }) => columnId as number))];
    const tableOf = (columnId: number) =>
      tables.find(({ columns }) => columns.some(({ id }) => id === columnId)) as TableHead;
    const snapshots = await Promise.all(columnIds.map((id) => readColumn(context, tableOf(id), id)));
    const objections = tasks.map(({ kind, columnId, rows }) => {
      const snapshot = snapshots[columnIds.indexOf(columnId as number)];
      const authors =
        kind === 'validate'
          ? rows.flatMap((row) => subjectOf(snapshot, row, stateAt(snapshot, row)).authors)
          : [];
      return objectionTo(member, { kind: kind as CellTaskKind, column: columnId as number, authors });
    });
    const ids = tasks.filter((_, index) => !objections[index]).map(({ id }) => id);
    if (ids.length === 0) {
      throw new Refusal(
        'conflict',
        tasks.length > 0
          ? `${member?.name ?? 'That person'} ${objections[0]}.`
          : 'These tasks are no longer open.',
      );
    }
    const movedCount = await changeAndReroute(
      context,
      { id: datasetId },
      (tx) => tx.$executeRaw`
      UPDATE "Task" SET "assigneeId" = ${userId}, state = 'queued', "claimedUntil" = NULL, "isByHand" = true, "waitsFor" = NULL,
                        cost = minutes / 60 * ${member.hourlyCost}::float8, reason = ${`Chosen by ${actor.name}.`}
      WHERE id = ANY (${ids}::int[]) AND state IN ('queued', 'claimed')`,
    );
    return { movedCount, keptCount: tasks.length - ids.length };
  },
);
