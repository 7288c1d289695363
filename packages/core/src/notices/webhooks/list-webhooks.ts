import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import { defineUseCase, field } from '../../platform/use-case';
import { logPageFields, readLog } from '../deliveries/read-log';
import type { WebhookEvent, WebhookForm } from './choices';

/** With a page of deliveries: of them all, or of one. */
export const listWebhooks = defineUseCase(
  z.object({ datasetId: field.id, webhookId: field.id.optional(), ...logPageFields }),
  async (context, { datasetId, webhookId, ...page }) => {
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
      ...(await readLog(
        context.db,
        { webhookId: { in: webhooks.flatMap(({ id }) => (id === (webhookId ?? id) ? id : [])) } },
        page,
      )),
    };
  },
);
