import { z } from 'zod';
import { newKey } from '../../access/api-keys/keys';
import { authoriseDataset } from '../../access/authorise';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { endOverdueTasks } from './end-tasks';

const agentSchema = z.object({ datasetId: field.id, agentId: field.id });

async function setKey(
  context: SignedInContext,
  { datasetId, agentId }: z.output<typeof agentSchema>,
  keyHash: string | null,
) {
  await authoriseDataset(context, datasetId, 'manage');
  const [agent] = await context.db.outsideAgent.updateManyAndReturn({
    where: { id: agentId, datasetId },
    data: { keyHash },
  });
  if (!agent) throw new Refusal('notFound', 'This dataset has no such agent.');
  return agent;
}

/** The old key stops working. The agent keeps its tasks and its record, and one that was revoked is back. */
export const replaceAgentKey = defineUseCase(agentSchema, async (context, input) => {
  const { key, keyHash } = newKey('agent');
  await setKey(context, input, keyHash);
  return { key };
});

/** Its open tasks fail, so that their jobs go on. All that it did stays. */
export const revokeAgentKey = defineUseCase(agentSchema, async (context, input) => {
  await endOverdueTasks(context, await setKey(context, input, null));
});
