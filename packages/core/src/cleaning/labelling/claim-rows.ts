import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { requestRun } from '../../platform/runs/request-run';
import { summariseRun } from '../../platform/runs/run-summary';
import type { Transaction } from '../../platform/services/database';
import { withTableLock } from '../../platform/table/lock-table';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { readLabelledRows } from './read-labels';
import { claimTasks, isFreshHand, readHand } from './tasks';

const readSampling = (db: Transaction, tableId: string) =>
  db.run.findFirstOrThrow({ where: { tableId, kind: 'sample' }, orderBy: { createdAt: 'desc' } });

async function fillHand(context: SignedInContext, tableId: string) {
  const { queue, actor } = context;
  const { refill, ...hand } = await withTableLock(context, tableId, async (tx, table) => {
    const taken = await claimTasks(tx, tableId, actor.id);
    // Whoever takes the last row asks for more, or the next person to come would wait for someone's label.
    const tookLast =
      taken > 0 && (await tx.task.count({ where: { tableId, kind: 'label', state: 'queued' } })) === 0;
    return {
      version: table.version,
      refill: tookLast ? await requestRun(tx, actor.id, tableId, 'sample') : null,
      tasks: await readHand(tx, tableId, actor.id),
      sampling: await readSampling(tx, tableId),
    };
  });
  if (refill) queue.wake(refill);
  return hand;
}

/** The rows that are the actor's to label next, and those already labelled. Never waits for a worker. */
export const claimRows = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { db, actor } = context;
  const { table } = await authorise(context, tableId, 'label');
  const [held, latest] = await Promise.all([readHand(db, tableId, actor.id), readSampling(db, tableId)]);
  // A label fills its author's hand, so as a rule there is no need to queue for the table's lock.
  const { version, tasks, sampling } = isFreshHand(held)
    ? { version: table.version, tasks: held, sampling: latest }
    : await fillHand(context, tableId);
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
