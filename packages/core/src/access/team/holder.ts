import { z } from 'zod';
import type { Transaction } from '../../platform/services/database';
import { field } from '../../platform/use-case';
import { findPerson, noSuchGroup, personField } from '../people/person';

/** Who holds a role or some knowledge: a person, or each member of a group. */
export const holderSchema = z.union(
  [z.strictObject({ userId: personField.id }), z.strictObject({ groupId: field.id })],
  'Choose a person or a group.',
);

export async function checkHolder(db: Transaction, holder: z.infer<typeof holderSchema>): Promise<void> {
  if ('userId' in holder) await findPerson(db, holder.userId);
  else if (!(await db.group.findUnique({ where: { id: holder.groupId } }))) throw noSuchGroup();
}
