import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { leaseEnd } from '../../platform/services/timing';
import { sendMail } from '../mail/send-mail';
import { callWebhook } from '../webhooks/call-webhook';
import { type Attempt, EVENT_SETTING } from './attempt';

/** The waits between attempts, which span about 28 hours. */
const RETRY_MS = [5, 60, 300, 1800, 7200, 18_000, 36_000, 36_000].map((seconds) => seconds * 1000);

const RENEWALS_A_LEASE = 3;

/** Somebody is waiting to see how it went. */
const TESTS = ['webhook.tested', 'mail.tested'];

const due = () => ({ state: 'waiting', dueAt: { lte: new Date() } });

/** The webhooks that have something due. Null is the mail server. */
export async function listDestinations({ db }: Services): Promise<(string | null)[]> {
  const groups = await db.delivery.groupBy({ by: ['webhookId'], where: due() });
  return groups.map(({ webhookId }) => webhookId);
}

function explain({ log }: Services, error: unknown): Attempt {
  if (error instanceof Refusal) return { state: 'waiting', outcome: error.message };
  log.warn({ err: error }, 'A delivery failed');
  return { state: 'waiting', outcome: 'The worker met an unexpected error. Its log has the details.' };
}

/**
 * Makes one attempt at a destination's oldest delivery that is due, and says whether there was one. It is held on a
 * lease, so if this worker dies another sends it again, under the same id.
 */
export async function deliverNext(services: Services, webhookId: string | null): Promise<boolean> {
  const { db, timing } = services;
  const delivery = await db.delivery.findFirst({
    where: { webhookId, ...due() },
    orderBy: { id: 'asc' },
    include: { webhook: true, event: { include: EVENT_SETTING } },
  });
  if (!delivery) return false;
  const { id, attempt, failures, event, webhook } = delivery;
  const claimed = await db.delivery.updateMany({
    where: { id, attempt, ...due() },
    data: { attempt: attempt + 1, dueAt: leaseEnd(timing) },
  });
  // Another worker is at this destination.
  if (claimed.count === 0) return false;

  const held = { id, attempt: attempt + 1, state: 'waiting' };
  const renew = () =>
    db.delivery
      .updateMany({ where: { ...held, failures }, data: { dueAt: leaseEnd(timing) } })
      .catch((error) => services.log.warn({ err: error }, 'A delivery’s lease was not renewed'));
  const renewing = setInterval(renew, timing.leaseMs / RENEWALS_A_LEASE);
  const sending = webhook ? callWebhook(services, id, event, webhook) : sendMail(services, id, event);
  const { state, outcome, notBeforeMs = 0 } = await sending.catch((error) => explain(services, error));
  clearInterval(renewing);

  const isLast = failures >= RETRY_MS.length || TESTS.includes(event.kind);
  const waitMs = Math.min(Math.max(RETRY_MS[failures] ?? 0, notBeforeMs), Math.max(...RETRY_MS));
  await db.delivery.updateMany({
    where: held,
    data: {
      outcome,
      triedAt: new Date(),
      state: state === 'waiting' && isLast ? 'failed' : state,
      ...(state === 'waiting' && { failures: failures + 1, dueAt: new Date(Date.now() + waitMs) }),
    },
  });
  return true;
}
