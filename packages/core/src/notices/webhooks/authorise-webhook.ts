import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import type { Webhook } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { field, type SignedInContext } from '../../platform/use-case';

export const webhookSchema = z.object({ datasetId: field.id, webhookId: field.id });

export async function authoriseWebhook(
  context: SignedInContext,
  { datasetId, webhookId }: z.infer<typeof webhookSchema>,
): Promise<Webhook> {
  await authoriseDataset(context, datasetId, 'manage');
  const webhook = await context.db.webhook.findUnique({ where: { id: webhookId, datasetId } });
  if (!webhook) throw new Refusal('notFound', 'This webhook has been removed.');
  return webhook;
}
