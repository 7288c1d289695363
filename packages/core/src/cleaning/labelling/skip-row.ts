import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { requestRun } from '../../platform/runs/request-run';
import { checkRow } from '../../platform/table/head';
import { withTableLock } from '../../platform/table/lock-table';
import { defineUseCase, field } from '../../platform/use-case';
import { closeTask } from './tasks';

/** The row is not offered again. */
export const skipRow = defineUseCase(
  z.object({ tableId: field.id, row: field.index }),
  async (context, { tableId, row }) => {
    const { queue, actor } = context;
    checkRow((await authorise(context, tableId, 'label')).table, row);
    const run = await withTableLock(context, tableId, async (tx) => {
      await closeTask(tx, { tableId, row, assigneeId: actor.id }, 'skipped');
      return requestRun(tx, actor.id, tableId, 'sample');
    });
    queue.wake(run);
  },
);
