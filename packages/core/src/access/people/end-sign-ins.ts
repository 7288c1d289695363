import { z } from 'zod';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { findPerson, personField } from './person';

/** Signs a person out of every browser. Their password still works. */
export const endSignIns = defineUseCase(z.object({ userId: personField.id }), async (context, { userId }) => {
  if (userId !== context.actor.id) authoriseAdmin(context, 'sign other people out');
  await findPerson(context.db, userId);
  await context.db.session.deleteMany({ where: { userId } });
});
