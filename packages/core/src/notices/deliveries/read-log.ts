import type { Prisma } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import type { Attempt } from './attempt';

const SHOWN = 100;

/** The newest deliveries, and how each stands. */
export async function readLog(db: Transaction, where: Prisma.DeliveryWhereInput) {
  const deliveries = await db.delivery.findMany({
    where,
    orderBy: { id: 'desc' },
    take: SHOWN,
    include: { webhook: true, event: { select: { kind: true, createdAt: true, owner: true } } },
  });
  return deliveries.map(({ id, state, attempt, failures, dueAt, outcome, webhook, event }) => ({
    id,
    kind: event.kind,
    to: webhook?.name ?? event.owner?.name ?? '',
    at: event.createdAt.toISOString(),
    state: state as Attempt['state'],
    attemptCount: attempt,
    outcome,
    retryAt: state === 'waiting' && failures > 0 ? dueAt.toISOString() : null,
  }));
}
