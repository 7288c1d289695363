import { z } from 'zod';
import { authorise } from '../access/authorise';
import { lockTable } from '../ledger/lock-table';
import { summariseRun } from '../runs/run-summary';
import { defineUseCase, field } from '../use-case';
import { readLabelledRows } from './read-labels';
import { claimTasks } from './tasks';

/** The rows that are the actor's to label next, and those already labelled. Never waits for a worker. */
export const claimRows = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { db, actor } = context;
  const { table } = await authorise(context, tableId, 'label');
  const { tasks, sampling, version } = await db.$transaction(async (tx) => {
    const { version } = await lockTable(tx, tableId);
    await claimTasks(tx, tableId, actor.id);
    return {
      version,
      tasks: await tx.task.findMany({
        where: { tableId, state: 'claimed', assigneeId: actor.id },
        orderBy: { id: 'asc' },
      }),
      sampling: await tx.run.findFirstOrThrow({
        where: { tableId, kind: 'sample' },
        orderBy: { createdAt: 'desc' },
      }),
    };
  });
  return {
    rows: tasks.map(({ row }) => row),
    labelled: await readLabelledRows(context, { ...table, version }),
    sampling: summariseRun(sampling),
  };
});
