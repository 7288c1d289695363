import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import { defineUseCase, field } from '../../platform/use-case';
import { readLog } from '../deliveries/read-log';
import type { WebhookEvent, WebhookForm } from './choices';

/** With the newest deliveries: of them all, or of one. */
export const listWebhooks = defineUseCase(
  z.object({ datasetId: field.id, webhookId: field.id.optional() }),
  async (context, { datasetId, webhookId }) => {
    await authoriseDataset(context, datasetId, 'manage');
    const webhooks = await context.db.webhook.findMany({ where: { datasetId }, orderBy: { id: 'asc' } });
    return {
      webhooks: webhooks.map(({ id, name, form, kinds, origin, mayBePrivate }) => ({
        id,
        name,
        form: form as WebhookForm,
        kinds: kinds as WebhookEvent[],
        origin,
        mayBePrivate,
      })),
      log: await readLog(context.db, { webhook: { datasetId, id: webhookId } }),
    };
  },
);
