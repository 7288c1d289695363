import { z } from 'zod';
import { authorise } from '../access/authorise';
import { withTableLock } from '../ledger/lock-table';
import { requestRun } from '../runs/request-run';
import { summariseRun } from '../runs/run-summary';
import { readPresentRows } from '../snapshot/present-rows';
import { defineUseCase, field } from '../use-case';
import { readLabelledRows } from './read-labels';
import { claimTasks } from './tasks';

/** The rows that are the actor's to label next, and those already labelled. Never waits for a worker. */
export const claimRows = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { queue, actor } = context;
  const { table } = await authorise(context, tableId, 'label');
  const { tasks, refill, sampling, version } = await withTableLock(
    context,
    tableId,
    async (tx, { version }) => {
      const taken = await claimTasks(tx, tableId, actor.id);
      // Whoever takes the last row asks for more, or the next person to come would wait for someone's label.
      const tookLast =
        taken > 0 && (await tx.task.count({ where: { tableId, kind: 'label', state: 'queued' } })) === 0;
      return {
        version,
        refill: tookLast ? await requestRun(tx, actor.id, tableId, 'sample') : null,
        tasks: await tx.task.findMany({
          where: { tableId, kind: 'label', state: 'claimed', assigneeId: actor.id },
          orderBy: { id: 'asc' },
        }),
        sampling: await tx.run.findFirstOrThrow({
          where: { tableId, kind: 'sample' },
          orderBy: { createdAt: 'desc' },
        }),
      };
    },
  );
  if (refill) queue.wake(refill);
  const labelled = await readLabelledRows(context, { ...table, version });
  const { mask } = await readPresentRows(context, table);
  return {
    rows: tasks.map(({ row }) => row),
    labelled,
    /** Those of them that cannot be opened, as they have left the table. */
    departed: labelled.filter((row) => !mask[row]),
    sampling: summariseRun(sampling),
  };
});
