import { z } from 'zod';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { endLinks, findPerson, personField, refuseTakenEmail } from './person';

const COST = 'An hourly cost is a number from 0 to 1,000,000,000.';
const CAPACITY = 'A capacity is a whole number of tasks from 1 to 1,000,000.';

/** Changes what is given, and leaves the rest. Cost and capacity hold in every dataset. */
export const updatePerson = defineUseCase(
  z.object({
    userId: personField.id,
    name: personField.name.optional(),
    email: personField.email.optional(),
    hourlyCost: z.number(COST).min(0, COST).max(1e9, COST).optional(),
    capacity: z.int(CAPACITY).min(1, CAPACITY).max(1e6, CAPACITY).nullish(),
  }),
  async (context, { userId, ...data }) => {
    authoriseAdmin(context, 'change a person’s details');
    const before = await findPerson(context.db, userId);
    await changeAndReroute(context, {}, async (tx) => {
      const { email } = await tx.user.update({ where: { id: userId }, data }).catch(refuseTakenEmail);
      // A link may have been mailed to an address that was not theirs.
      if (context.mail && email !== before.email) await endLinks(tx, userId);
    });
  },
);
