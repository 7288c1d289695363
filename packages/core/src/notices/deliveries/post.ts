import type { Announcement } from '../../platform/events/announce';
import { EVENT_FORMAT } from '../../platform/events/kinds';
import type { Transaction } from '../../platform/services/database';

/** For an event that has one reader, known already: this webhook, or else its owner. */
export async function post(tx: Transaction, event: Announcement, webhookId?: string): Promise<void> {
  await tx.event.create({
    data: { ...event, format: EVENT_FORMAT, isDispatched: true, deliveries: { create: { webhookId } } },
  });
}
