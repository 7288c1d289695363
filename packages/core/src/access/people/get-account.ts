import { z } from 'zod';
import { defineUseCase } from '../../platform/use-case';
import { waysIn } from './person';

/** How the actor signs in. */
export const getAccount = defineUseCase(z.object({}), async ({ db, actor }) => {
  const person = await db.user.findUniqueOrThrow({ where: { id: actor.id }, include: { accounts: true } });
  return { email: person.email, ...waysIn(person) };
});
