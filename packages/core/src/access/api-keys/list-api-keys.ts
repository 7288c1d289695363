import { z } from 'zod';
import { defineUseCase } from '../../platform/use-case';

/** The actor's own, oldest first. */
export const listApiKeys = defineUseCase(z.object({}), async ({ db, actor }) => {
  const keys = await db.apiKey.findMany({ where: { userId: actor.id }, orderBy: { id: 'asc' } });
  return keys.map(({ id, name, createdAt, usedAt }) => ({
    id,
    name,
    createdAt: createdAt.toISOString(),
    usedAt: usedAt?.toISOString() ?? null,
  }));
});
