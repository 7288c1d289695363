import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { METHOD_NAMES } from '../../platform/runs/methods';
import { requestLearning } from '../../platform/runs/request-run';
import { withTableLock } from '../../platform/table/lock-table';
import { defineUseCase, field } from '../../platform/use-case';
import { dropChosenRows } from '../labelling/tasks';

/** Runs again on the labels so far. A method, if given, stays the table's choice. */
export const startRun = defineUseCase(
  z.object({ tableId: field.id, method: z.enum(METHOD_NAMES).optional() }),
  async (context, { tableId, method }) => {
    await authorise(context, tableId, 'run');
    const { runs, runId } = await withTableLock(context, tableId, async (tx, table) => {
      if (method && method !== table.method) {
        await tx.table.update({ where: { id: tableId }, data: { method } });
        await dropChosenRows(tx, tableId, context.actor.id);
      }
      const runs = await requestLearning(tx, context.actor.id, tableId);
      // One that was already waiting serves this request too.
      const where = { tableId, kind: 'clean' } as const;
      return { runs, runId: (await tx.run.findFirstOrThrow({ where, orderBy: { createdAt: 'desc' } })).id };
    });
    for (const run of runs) context.queue.wake(run);
    return { runId };
  },
);
