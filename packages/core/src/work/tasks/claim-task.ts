import { z } from 'zod';
import { CLAIM_MS } from '../../cleaning/labelling/tasks';
import type { TaskState } from '../../generated/client';
import { defineUseCase, field } from '../../platform/use-case';
import { myTasks } from './my-tasks';

/** Claims the actor's next task of a kind, and lets go of the one before. Null when there is none. */
export const claimTask = defineUseCase(
  z.object({
    kind: z.enum(['repair', 'validate']),
    /** Only those of one job, or in one column. */
    jobId: field.id.optional(),
    columnId: field.index.optional(),
    /** Tasks that the actor has put off. */
    passed: z.array(field.index).max(1000).default([]),
  }),
  async (context, { kind, jobId, columnId, passed }) => {
    const { db, actor } = context;
    const mine = await myTasks(context, kind, { jobId });
    const where = { AND: [mine, { columnId, id: { notIn: passed } }] };
    // One state at a time, so that the index gives the order.
    const firstIn = (state: TaskState) =>
      db.task.findFirst({
        where: { ...where, state },
        orderBy: [{ weight: 'desc' }, { tableId: 'asc' }, { row: 'asc' }, { columnId: 'asc' }],
        select: { id: true, state: true, tableId: true },
      });
    for (;;) {
      const next = (await firstIn('claimed')) ?? (await firstIn('queued'));
      if (!next) return null;
      const claim = { state: 'claimed', claimedUntil: new Date(Date.now() + CLAIM_MS) } as const;
      const held = { id: next.id, assigneeId: actor.id, state: next.state };
      // It may have been given to someone else since it was read.
      if ((await db.task.updateMany({ where: held, data: claim })).count === 0) continue;
      await db.task.updateMany({
        where: { kind, assigneeId: actor.id, state: 'claimed', id: { not: next.id } },
        data: { state: 'queued', claimedUntil: null },
      });
      return { taskId: next.id, tableId: next.tableId, leftCount: await db.task.count({ where }) };
    }
  },
);
