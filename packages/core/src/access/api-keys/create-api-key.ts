import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { newKey } from './keys';

const MAX_KEYS = 100;

/** The key is in this answer and nowhere else. */
export const createApiKey = defineUseCase(z.object({ name: field.name }), async ({ db, actor }, { name }) => {
  const userId = actor.id;
  if ((await db.apiKey.count({ where: { userId } })) >= MAX_KEYS) {
    throw new Refusal('tooLarge', `You can have at most ${MAX_KEYS} keys. Revoke one first.`);
  }
  const { key, keyHash } = newKey('person');
  const [made] = await db.apiKey.createManyAndReturn({
    data: { userId, name, keyHash },
    skipDuplicates: true,
  });
  if (!made) throw new Refusal('conflict', `You already have a key called “${name}”.`);
  return { keyId: made.id, key };
});
