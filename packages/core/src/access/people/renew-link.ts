import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { endLinks, findPerson, personField } from './person';

/** Ends a person's link to set a password, so that the web can add a new one: to invite again, or to reset. */
export const renewLink = defineUseCase(z.object({ userId: personField.id }), async (context, { userId }) => {
  authoriseAdmin(context, 'reset passwords');
  const { name, email, deactivatedAt } = await findPerson(context.db, userId);
  if (deactivatedAt) throw new Refusal('conflict', `${name} is deactivated. Reactivate them first.`);
  await endLinks(context.db, userId);
  return { userId, email };
});
