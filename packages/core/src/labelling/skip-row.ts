import { z } from 'zod';
import { authorise } from '../access/authorise';
import { lockTable } from '../ledger/lock-table';
import { requestRun } from '../runs/request-run';
import { defineUseCase, field } from '../use-case';
import { closeTask } from './tasks';

/** The row is not offered again. */
export const skipRow = defineUseCase(
  z.object({ tableId: field.id, row: field.index }),
  async (context, { tableId, row }) => {
    const { db, queue, actor } = context;
    await authorise(context, tableId, 'label');
    const run = await db.$transaction(async (tx) => {
      await lockTable(tx, tableId);
      await closeTask(tx, { tableId, row, assigneeId: actor.id }, 'skipped');
      return requestRun(tx, actor.id, tableId, 'sample');
    });
    void queue.wake(run);
  },
);
