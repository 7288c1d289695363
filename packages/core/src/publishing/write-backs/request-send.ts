import { Refusal } from '../../platform/refusal';
import { ACTIVE } from '../../platform/runs/active';
import type { Transaction } from '../../platform/services/database';
import { withTableLock } from '../../platform/table/lock-table';
import type { SignedInContext } from '../../platform/use-case';

/** Starts a run for the write-back that `find` gives, unless it has one that has not failed. A table sends one thing at a time. */
export async function requestSend(
  context: SignedInContext,
  tableId: string,
  find: (tx: Transaction) => Promise<{ id: string }>,
): Promise<{ writeBackId: string }> {
  const { writeBackId, run } = await withTableLock(context, tableId, async (tx) => {
    const { id: writeBackId } = await find(tx);
    if (await tx.run.count({ where: { writeBackId, state: { not: 'failed' } } })) return { writeBackId };
    if (await tx.run.count({ where: { tableId, kind: 'send', state: ACTIVE } }))
      throw new Refusal('conflict', 'Something of this table is being sent. Try again when that has ended.');
    const data = { tableId, writeBackId, kind: 'send' as const, requesterId: context.actor.id };
    return { writeBackId, run: await tx.run.create({ data }) };
  });
  if (run) context.queue.wake(run);
  return { writeBackId };
}
