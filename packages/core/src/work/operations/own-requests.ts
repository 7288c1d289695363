import { z } from 'zod';
import { ACTIVE } from '../../platform/runs/active';
import { AWAITED_KINDS } from '../../platform/runs/heavy-work';
import { type Actor, defineUseCase, field } from '../../platform/use-case';

const awaitedBy = ({ id }: Actor) => ({ requesterId: id, kind: { in: AWAITED_KINDS }, state: ACTIVE });

/** The person's own requests that a worker is doing, or has yet to, oldest first. */
export const listRequests = defineUseCase(z.object({}), async ({ db, actor }) => {
  const runs = await db.run.findMany({
    where: awaitedBy(actor),
    orderBy: { id: 'asc' },
    omit: { question: true, answer: true },
  });
  return runs.map(({ id, state, stage, progress, createdAt, startedAt, finishedAt }) => ({
    id,
    stage: state === 'queued' ? 'Waiting for a worker' : (stage ?? 'Working'),
    /** Null where the work does not know. */
    fraction: progress || null,
    seconds: Math.max(0, Math.floor((Date.now() - (startedAt ?? createdAt).getTime()) / 1000)),
    canCancel: finishedAt === null,
  }));
});

/** Ends one of them with nothing changed, unless it has made its change already. */
export const cancelRequest = defineUseCase(
  z.object({ requestId: field.id }),
  async ({ db, actor }, { requestId }) => {
    const { count } = await db.run.updateMany({
      where: { ...awaitedBy(actor), id: requestId, finishedAt: null },
      data: { state: 'cancelled', finishedAt: new Date() },
    });
    return { isCancelled: count === 1 };
  },
);
