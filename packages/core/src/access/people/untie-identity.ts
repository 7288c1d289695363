import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { findPerson, PROVIDER_ID, personField } from './person';

/** Forgets who someone is at the provider, so that their address ties them afresh. */
export const untieIdentity = defineUseCase(
  z.object({ userId: personField.id }),
  async (context, { userId }) => {
    authoriseAdmin(context, 'reset single sign-on');
    if (userId === context.actor.id)
      throw new Refusal('forbidden', 'This could lock you out, so ask another admin to do it.');
    await findPerson(context.db, userId);
    await changeAndReroute(context, {}, (tx) =>
      tx.user.update({
        where: { id: userId },
        data: {
          accounts: { deleteMany: { providerId: PROVIDER_ID } },
          groups: { deleteMany: { isFromProvider: true } },
          sessions: { deleteMany: {} },
        },
      }),
    );
  },
);
