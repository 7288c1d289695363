import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';

/** One of the actor's own. All that was done with it stays, under their name. */
export const revokeApiKey = defineUseCase(z.object({ keyId: field.id }), async ({ db, actor }, { keyId }) => {
  const { count } = await db.apiKey.deleteMany({ where: { id: keyId, userId: actor.id } });
  if (count === 0) throw new Refusal('notFound', 'You have no such key.');
});
