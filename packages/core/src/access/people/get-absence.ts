import { z } from 'zod';
import { defineUseCase } from '../../platform/use-case';
import { absenceOf, findPerson } from './person';

/** The actor's own. */
export const getAbsence = defineUseCase(z.object({}), async ({ db, actor }) => ({
  awayUntil: absenceOf(await findPerson(db, actor.id)),
}));
