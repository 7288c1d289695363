import { defineUseCase } from '../../platform/use-case';
import { authoriseWebhook, webhookSchema } from './authorise-webhook';

/** Its log goes too, with whatever was still to be sent. */
export const removeWebhook = defineUseCase(webhookSchema, async (context, input) => {
  const { id } = await authoriseWebhook(context, input);
  await context.db.webhook.deleteMany({ where: { id } });
});
