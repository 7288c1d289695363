import { announce } from '../../platform/events/announce';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { authoriseSchedule } from './authorise-schedule';
import { schedulePath } from './ticks';

async function stop({ db }: Services, tableId: string, ownerId: string, stopReason: string): Promise<null> {
  await db.$transaction(async (tx) => {
    const where = { tableId, ownerId, stopReason: null };
    if ((await tx.schedule.updateMany({ where, data: { stopReason, nextAt: null } })).count === 0) return;
    const [detail, path] = [`The schedule has stopped. ${stopReason}`, schedulePath(tableId)];
    await announce(tx, { kind: 'run.failed', facts: {}, tableId, ownerId, detail, path });
  });
  return null;
}

/** A schedule acts as its owner, with no more than they may do now. If they cannot, it stops and this is null. */
export async function actAsOwner(services: Services, tableId: string) {
  const { db } = services;
  const owner = (await db.schedule.findUnique({ where: { tableId }, include: { owner: true } }))?.owner;
  if (!owner) return null;
  const { id, name, isAdmin } = owner;
  if (owner.deactivatedAt) return stop(services, tableId, id, `Its owner, ${name}, has been deactivated.`);
  if ((await db.tableSource.count({ where: { tableId } })) === 0)
    return stop(services, tableId, id, 'The table no longer has a source.');
  const context = { ...services, actor: { id, name, isAdmin } };
  try {
    return { context, table: await authoriseSchedule(context, tableId) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return stop(services, tableId, id, `Its owner, ${name}, can no longer manage the whole table.`);
  }
}
