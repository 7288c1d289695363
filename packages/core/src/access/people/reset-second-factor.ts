import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { findPerson, personField } from './person';

/** For someone who has lost theirs. It signs them out, as whoever has their phone may be signed in on it. */
export const resetSecondFactor = defineUseCase(
  z.object({ userId: personField.id }),
  async (context, { userId }) => {
    authoriseAdmin(context, 'reset a second factor');
    // Or an admin's open browser would be enough to remove it.
    if (userId === context.actor.id)
      throw new Refusal('forbidden', 'Turn off your own on your account page, with your password.');
    await findPerson(context.db, userId);
    await context.db.user.update({
      where: { id: userId },
      data: { twoFactorEnabled: false, twoFactors: { deleteMany: {} }, sessions: { deleteMany: {} } },
    });
  },
);
