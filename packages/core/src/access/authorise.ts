import type { Role } from '../generated/client';
import { Refusal } from '../refusal';
import { readHead, type TableHead } from '../snapshot/head';
import type { SignedInContext } from '../use-case';
import { type Action, PERMISSIONS } from './permissions';

/** The table at its newest version, and the role in which the actor may do this to it. */
export async function authorise(
  { db, actor }: SignedInContext,
  tableId: string,
  action: Action,
): Promise<{ table: TableHead; role: Role }> {
  const [table, memberships] = await Promise.all([
    readHead(db, tableId),
    db.membership.findMany({ where: { userId: actor.id, dataset: { tables: { some: { id: tableId } } } } }),
  ]);
  const held = new Set(memberships.map(({ role }) => role));
  if (actor.isAdmin) held.add('admin');
  // An outsider is not told whether the table exists.
  if (!table || held.size === 0) throw new Refusal('notFound', 'There is no such dataset.');
  const { roles, verb } = PERMISSIONS[action];
  const role = roles.find((allowed) => held.has(allowed));
  if (!role) throw new Refusal('forbidden', `Your role does not let you ${verb}.`);
  return { table, role };
}

export function authoriseImport({ actor }: SignedInContext): void {
  if (!actor.isAdmin) throw new Refusal('forbidden', 'Only an admin can add a dataset.');
}
