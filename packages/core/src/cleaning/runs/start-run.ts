import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { METHOD_NAMES } from '../../platform/runs/methods';
import { requestLearning } from '../../platform/runs/request-run';
import { withTableLock } from '../../platform/table/lock-table';
import { defineUseCase, field } from '../../platform/use-case';
import { dropChosenRows } from '../labelling/tasks';
import { ASKED_FOR } from './pace-runs';

/** Runs again on the labels so far. A method, if given, stays the table's choice. */
export const startRun = defineUseCase(
  z.object({ tableId: field.id, method: z.enum(METHOD_NAMES).optional() }),
  async (context, { tableId, method }) => {
    await authorise(context, tableId, 'run');
    const runs = await withTableLock(context, tableId, async (tx, table) => {
      if (method && method !== table.method) {
        await tx.table.update({ where: { id: tableId }, data: { method } });
        await dropChosenRows(tx, tableId, context.actor.id);
      }
      await requestLearning(tx, context.actor.id, tableId);
      // Those that were already waiting serve this request too.
      return tx.run.updateManyAndReturn({
        where: { tableId, kind: { in: ['sample', 'clean'] }, state: 'queued' },
        data: { input: ASKED_FOR },
      });
    });
    for (const run of runs) context.queue.wake(run);
    return { runId: runs.filter(({ kind }) => kind === 'clean')[0].id };
  },
);
