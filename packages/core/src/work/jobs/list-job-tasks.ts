import { z } from 'zod';
import { asSeenBy } from '../../access/authorise';
import { limitField } from '../../platform/requests/page';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { OPEN } from '../tasks/finish-tasks';
import { authoriseJob } from './authorise-job';

const SHOWN = {
  open: { state: OPEN, assigneeId: { not: null } },
  uncovered: { state: OPEN, assigneeId: null },
  done: { state: 'done' },
} as const;

/** A page of one run's tasks, heaviest first, in the columns that the actor can see. */
export const listJobTasks = defineUseCase(
  z.object({
    jobId: field.id,
    number: field.index,
    show: z.enum(['open', 'uncovered', 'done']),
    assigneeId: z.string().optional(),
    offset: field.index.default(0),
    limit: limitField.default(50),
  }),
  async (context, { jobId, number, show, assigneeId, offset, limit }) => {
    const { db } = context;
    const { job, viewer } = await authoriseJob(context, jobId, 'oversee');
    const columns = new Map(
      (await readHeads(context, job.datasetId)).flatMap((table) =>
        asSeenBy(table, viewer).columns.map(
          ({ id, title }) => [id, { columnId: id, columnTitle: title, tableName: table.name }] as const,
        ),
      ),
    );
    const where = {
      AND: [SHOWN[show], { assigneeId }],
      jobRun: { jobId, number },
      columnId: { in: [...columns.keys()] },
    };
    const [total, tasks] = await Promise.all([
      db.task.count({ where }),
      db.task.findMany({
        where,
        orderBy: [{ weight: 'desc' }, { id: 'asc' }],
        skip: offset,
        take: limit,
        include: { assignee: true, comments: { orderBy: { id: 'asc' }, include: { author: true } } },
      }),
    ]);
    return {
      total,
      tasks: tasks.flatMap(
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
