import { defineUseCase } from '../../platform/use-case';
import { post } from '../deliveries/post';
import { authoriseWebhook, webhookSchema } from './authorise-webhook';

export const testWebhook = defineUseCase(webhookSchema, async (context, input) => {
  const { id, datasetId } = await authoriseWebhook(context, input);
  await post(context.db, { kind: 'webhook.tested', datasetId, facts: {} }, id);
});
