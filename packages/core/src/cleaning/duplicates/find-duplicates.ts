import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { requestRun } from '../../platform/runs/request-run';
import { withTableLock } from '../../platform/table/lock-table';
import { defineUseCase, field } from '../../platform/use-case';

/** Asks a worker to look for duplicates in the table as it now stands. */
export const findDuplicates = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  await authorise(context, tableId, 'link');
  context.queue.wake(
    await withTableLock(context, tableId, (tx) => requestRun(tx, context.actor.id, tableId, 'dedupe')),
  );
});
