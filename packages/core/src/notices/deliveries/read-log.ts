import type { Prisma } from '../../generated/client';
import { cutAt, pagedBy } from '../../platform/requests/page';
import type { Transaction } from '../../platform/services/database';
import { field } from '../../platform/use-case';
import type { Attempt } from './attempt';

export const logPageFields = pagedBy(field.id);

/** Deliveries, newest first, and how each stands. */
export async function readLog(
  db: Transaction,
  where: Prisma.DeliveryWhereInput,
  { after, limit }: { after?: [string]; limit: number },
) {
  const deliveries = await db.delivery.findMany({
    where: { ...where, id: { lt: after?.[0] } },
    orderBy: { id: 'desc' },
    take: limit + 1,
    include: { webhook: true, event: { select: { kind: true, createdAt: true, owner: true } } },
  });
  const { items, next } = cutAt(deliveries, limit, ({ id }): [string] => [id]);
  const log = items.map(({ id, state, attempt, failures, dueAt, outcome, webhook, event }) => ({
    id,
    kind: event.kind,
    to: webhook?.name ?? event.owner?.name ?? '',
    at: event.createdAt.toISOString(),
    state: state as Attempt['state'],
    attemptCount: attempt,
    outcome,
    retryAt: state === 'waiting' && failures > 0 ? dueAt.toISOString() : null,
  }));
  return { log, next };
}
