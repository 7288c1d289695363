import type { Services } from '../../platform/services/services';
import { announceSettledReports } from '../mail/settled-reports';
import { MAILED_KINDS } from '../mail/topics';

const BATCH = 500;

/** Makes the deliveries of a batch of new events, and gives how many events that was. Workers take different ones. */
function dispatchBatch({ db, mail }: Services): Promise<number> {
  return db.$transaction(async (tx) => {
    const taken = await tx.$queryRaw<{ id: string }[]>`
      UPDATE "Event" SET "isDispatched" = true WHERE id = ANY (ARRAY(
        SELECT id FROM "Event" WHERE NOT "isDispatched" ORDER BY "createdAt" LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))
      RETURNING id::text`;
    const events = await tx.event.findMany({
      where: { id: { in: taken.map(({ id }) => id) } },
      include: { table: { select: { datasetId: true } } },
      orderBy: { id: 'asc' },
    });
    const datasetIds = events.map(({ table, datasetId }) => table?.datasetId ?? datasetId);
    const webhooks = await tx.webhook.findMany({
      where: { datasetId: { in: datasetIds.filter((id) => id !== null) } },
    });
    const data = events.flatMap(({ id: eventId, kind, ownerId }, place) => [
      ...webhooks
        .filter(({ datasetId, kinds }) => datasetId === datasetIds[place] && kinds.includes(kind))
        .map(({ id }) => ({ eventId, webhookId: id })),
      ...(mail && ownerId && MAILED_KINDS.includes(kind) ? [{ eventId }] : []),
    ]);
    await tx.delivery.createMany({ data });
    if (mail) await announceSettledReports(tx, events);
    return events.length;
  });
}

export async function dispatchEvents(services: Services): Promise<void> {
  const isAnyNew = () =>
    services.db.event.findFirst({ where: { isDispatched: false }, select: { id: true } });
  while ((await isAnyNew()) && (await dispatchBatch(services)) > 0);
}
