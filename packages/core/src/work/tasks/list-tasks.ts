import { z } from 'zod';
import { readSeenTables } from '../../cleaning/rules/visible-rules';
import type { Prisma } from '../../generated/client';
import { limitField } from '../../platform/requests/page';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { authoriseJob } from '../jobs/authorise-job';
import type { CellTaskKind } from './finish-tasks';
import { myTasks } from './my-tasks';

async function ownTasks(context: SignedInContext): Promise<Prisma.TaskWhereInput> {
  return { OR: await Promise.all([myTasks(context, 'repair'), myTasks(context, 'validate')]) };
}

async function tasksOfJob(context: SignedInContext, jobId: string): Promise<Prisma.TaskWhereInput> {
  const { job, viewer } = await authoriseJob(context, jobId, 'oversee');
  const tables = await readSeenTables(context, job.datasetId, viewer);
  const columnIds = tables.flatMap(({ columns }) => columns.map(({ id }) => id));
  return { jobRun: { jobId }, state: { not: 'dropped' }, columnId: { in: columnIds } };
}

/** Tasks on cells, oldest first: everyone's in all the runs of a job, or else the actor's open ones. */
export const listTasks = defineUseCase(
  z.object({
    jobId: field.id.optional(),
    kind: z.enum(['repair', 'validate']).optional(),
    afterId: field.index.optional(),
    limit: limitField,
  }),
  async (context, { jobId, kind, afterId, limit }) => {
    const whose = await (jobId ? tasksOfJob(context, jobId) : ownTasks(context));
    const tasks = await context.db.task.findMany({
      where: { AND: [whose, { kind, id: { gt: afterId } }] },
      orderBy: { id: 'asc' },
      take: limit + 1,
      include: { jobRun: true, assignee: { select: { id: true, name: true } } },
    });
    return {
      items: tasks.slice(0, limit).map(({ id, tableId, reason, assignee, jobRun, ...task }) => ({
        id,
        tableId,
        reason,
        assignee,
        kind: task.kind as CellTaskKind,
        isDone: task.state === 'done',
        jobId: jobRun?.jobId as string,
        runNumber: jobRun?.number as number,
        columnId: task.columnId as number,
        cellCount: task.rows.length,
      })),
      hasMore: tasks.length > limit,
    };
  },
);
