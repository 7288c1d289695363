import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';

/** Sends a webhook's delivery now, under its own id, with all its retries before it again. */
export const sendAgain = defineUseCase(
  z.object({ datasetId: field.id, deliveryId: field.id }),
  async (context, { datasetId, deliveryId }) => {
    await authoriseDataset(context, datasetId, 'manage');
    const { count } = await context.db.delivery.updateMany({
      where: { id: deliveryId, webhook: { datasetId } },
      data: { state: 'waiting', failures: 0, dueAt: new Date() },
    });
    if (count === 0) throw new Refusal('notFound', 'This delivery is no longer kept.');
  },
);
