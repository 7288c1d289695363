import { z } from 'zod';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase } from '../../platform/use-case';
import { authoriseAdmin } from '../authorise';
import { findPerson, personField } from './person';

/** Says when someone is back, or with null that they are here. Anyone may say so of themselves. */
export const setAbsence = defineUseCase(
  z.object({
    userId: personField.id,
    awayUntil: z.iso
      .datetime('That is not a date.')
      .refine((at) => new Date(at) > new Date(), 'Choose a day after today.')
      .nullable(),
  }),
  async (context, { userId, awayUntil }) => {
    if (userId !== context.actor.id) authoriseAdmin(context, 'say that someone else is away');
    await findPerson(context.db, userId);
    await changeAndReroute(context, {}, (tx) =>
      tx.user.update({ where: { id: userId }, data: { awayUntil } }),
    );
  },
);
