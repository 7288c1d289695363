import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { personField, refuseTakenEmail } from './person';

/** Makes an account with no password, which can be given roles at once. The web adds the link that sets one. */
export const invitePerson = defineUseCase(
  z.object({ name: personField.name, email: personField.email }),
  async (context, { name, email }) => {
    authoriseAdmin(context, 'invite people');
    const { id } = await context.db.user
      .create({ data: { id: randomUUID(), name, email } })
      .catch(refuseTakenEmail);
    return { userId: id, email };
  },
);
