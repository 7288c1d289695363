import { z } from 'zod';
import { asSeenBy } from '../../access/authorise';
import { cutAt, pagedBy } from '../../platform/requests/page';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { OPEN } from '../tasks/finish-tasks';
import { authoriseJob } from './authorise-job';

const SHOWN = {
  open: { states: OPEN.in, held: { assigneeId: { not: null } } },
  uncovered: { states: OPEN.in, held: { assigneeId: null } },
  done: { states: ['done'], held: {} },
} as const;

/** A page of one run's tasks, heaviest first, in the columns that the actor can see. */
export const listJobTasks = defineUseCase(
  z.object({
    jobId: field.id,
    number: field.index,
    show: z.enum(['open', 'uncovered', 'done']),
    assigneeId: z.string().optional(),
    ...pagedBy(z.number(), field.index),
  }),
  async (context, { jobId, number, show, assigneeId, after, limit }) => {
    const { db } = context;
    const { job, viewer } = await authoriseJob(context, jobId, 'oversee');
    const columns = new Map(
      (await readHeads(context, job.datasetId)).flatMap((table) =>
        asSeenBy(table, viewer).columns.map(
          ({ id, title }) => [id, { columnId: id, columnTitle: title, tableName: table.name }] as const,
        ),
      ),
    );
    const run = await db.jobRun.findUnique({ where: { jobId_number: { jobId, number } } });
    if (!run) return { total: 0, next: null, tasks: [] };
    const where = {
      AND: [SHOWN[show].held, { assigneeId }],
      jobRunId: run.id,
      columnId: { in: [...columns.keys()] },
    };
    const following = after && [{ weight: { lt: after[0] } }, { weight: after[0], id: { gt: after[1] } }];
    // One state at a time, so that the index gives the order.
    const [total, ...found] = await Promise.all([
      db.task.count({ where: { ...where, state: { in: [...SHOWN[show].states] } } }),
      ...SHOWN[show].states.map((state) =>
        db.task.findMany({
          where: { ...where, state, OR: following },
          orderBy: [{ weight: 'desc' }, { id: 'asc' }],
          take: limit + 1,
          include: { assignee: true, comments: { orderBy: { id: 'asc' }, include: { author: true } } },
        }),
      ),
    ]);
    const inOrder = found.flat().sort((a, b) => b.weight - a.weight || a.id - b.id);
    const { items, next } = cutAt(inOrder, limit, ({ weight, id }): [number, number] => [weight, id]);
    return {
      total,
      next,
      tasks: items.flatMap(
        ({ id, kind, state, tableId, columnId, row, rows, reason, assignee, comments }) => {
          const column = columns.get(columnId ?? -1);
          if (!column) return [];
          return {
            id,
            kind,
            state,
            tableId,
            ...column,
            row,
            reason,
            cellCount: rows.length,
            assignee: assignee && { id: assignee.id, name: assignee.name },
            comments: comments.map(({ id, text, author }) => ({ id, text, author: author.name })),
          };
        },
      ),
    };
  },
);
