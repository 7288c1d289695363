import { roleFor } from '../../access/permissions';
import { rolesByDataset } from '../../access/roles';
import { Refusal } from '../../platform/refusal';
import type { SignedInContext } from '../../platform/use-case';

/** A file belongs to no dataset until it is imported, so it is enough to add tables to any one of them. */
export async function authoriseUpload({ db, actor }: SignedInContext): Promise<void> {
  if (actor.isAdmin) return;
  const held = [...(await rolesByDataset(db, actor)).values()].flat();
  if (!roleFor('manage', held) && !roleFor('writeRules', held)) {
    throw new Refusal('forbidden', 'Only an admin can add a table, or a domain expert a reference table.');
  }
}
