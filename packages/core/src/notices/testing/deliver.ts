import type { Services } from '../../platform/services/services';
import { deliverNext, listDestinations } from '../deliveries/deliver-next';
import { dispatchEvents } from '../deliveries/dispatch-events';

/** Does what a worker would, until nothing is due. */
export async function deliverAll(services: Services): Promise<void> {
  await dispatchEvents(services);
  for (const destination of await listDestinations(services))
    while (await deliverNext(services, destination));
}

/** As if every wait and lease had run out. */
export const makeDue = ({ db }: Services) => db.delivery.updateMany({ data: { dueAt: new Date(0) } });
