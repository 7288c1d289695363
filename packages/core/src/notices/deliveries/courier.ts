import { setTimeout } from 'node:timers/promises';
import type { Services } from '../../platform/services/services';
import { queueDigests } from '../mail/queue-digests';
import { deliverNext, listDestinations } from './deliver-next';
import { dispatchEvents } from './dispatch-events';

const LOOK_MS = 1000;
const TIDY_MS = 60_000;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Their deliveries go with them, unless one is still to be sent. */
export async function pruneEvents({ db }: Services): Promise<void> {
  await db.event.deleteMany({
    where: {
      isDispatched: true,
      createdAt: { lt: new Date(Date.now() - KEPT_MS) },
      deliveries: { none: { state: 'waiting' } },
    },
  });
}

/** A worker's part in notices, until `signal`. Each destination has a line of its own, so a slow one holds up no other. */
export async function runCourier(services: Services, signal: AbortSignal): Promise<void> {
  const warn = (error: unknown) => services.log.warn({ err: error }, 'Notices are held up');
  const lines = new Map<string | null, Promise<unknown>>();
  let tidiedAt = 0;

  async function serve(destination: string | null) {
    while (!signal.aborted && (await deliverNext(services, destination)));
  }
  async function look() {
    await dispatchEvents(services);
    for (const destination of await listDestinations(services)) {
      if (lines.has(destination)) continue;
      const line = serve(destination).catch(warn);
      lines.set(
        destination,
        line.finally(() => lines.delete(destination)),
      );
    }
    if (Date.now() - tidiedAt < TIDY_MS) return;
    tidiedAt = Date.now();
    await pruneEvents(services);
    await queueDigests(services);
  }

  while (!signal.aborted) {
    await look().catch(warn);
    // Rejects only to end the wait at shutdown.
    await setTimeout(LOOK_MS, undefined, { signal }).catch(() => {});
  }
  await Promise.all(lines.values());
}
