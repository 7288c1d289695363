import { z } from 'zod';
import { authoriseAdmin } from '../access/authorise';
import { defineUseCase } from '../use-case';
import { findPerson, personField } from './person';

/** Signs a person out of every browser. Their password still works. */
export const endSignIns = defineUseCase(z.object({ userId: personField.id }), async (context, { userId }) => {
  if (userId !== context.actor.id) authoriseAdmin(context, 'sign other people out');
  await findPerson(context.db, userId);
  await context.db.session.deleteMany({ where: { userId } });
});
