import { lackOfRoomToMatch } from '@emend/formats/lean';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { requestRun } from '../../platform/runs/request-run';
import { withTableLock } from '../../platform/table/lock-table';
import { defineUseCase, field } from '../../platform/use-case';

/** Asks a worker to look for duplicates in the table as it now stands. */
export const findDuplicates = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table } = await authorise(context, tableId, 'link');
  const lack = lackOfRoomToMatch(table.rowCount * table.columns.length);
  if (lack) throw new Refusal('tooLarge', lack);
  context.queue.wake(
    await withTableLock(context, tableId, (tx) => requestRun(tx, context.actor.id, tableId, 'dedupe')),
  );
});
