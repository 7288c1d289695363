import type { Role } from '../generated/client';
import { Refusal } from '../platform/refusal';
import { headOf, type TableHead } from '../platform/table/head';
import type { SignedInContext } from '../platform/use-case';
import { type Action, canSee, PERMISSIONS, roleFor } from './permissions';
import { readTableWithRoles, rolesByDataset } from './roles';

export interface Authority {
  /** The one in which the actor does this. */
  readonly role: Role;
  readonly roles: readonly Role[];
}

/** An outsider is not told whether it exists. */
export const noSuchDataset = () => new Refusal('notFound', 'There is no such dataset.');

function authorityOf(roles: readonly Role[], action: Action): Authority {
  if (roles.length === 0) throw noSuchDataset();
  const role = roleFor(action, roles);
  if (!role) throw new Refusal('forbidden', `Your role does not let you ${PERMISSIONS[action].verb}.`);
  return { role, roles };
}

export async function authoriseDataset(
  { db, actor }: SignedInContext,
  datasetId: string,
  action: Action,
): Promise<Authority> {
  return authorityOf((await rolesByDataset(db, actor, datasetId)).get(datasetId) ?? [], action);
}

/** The table without the columns that are hidden from all these roles. */
export const asSeenBy = (table: TableHead, roles: readonly Role[]): TableHead => ({
  ...table,
  columns: table.columns.filter((column) => canSee(column, roles)),
  hiddenColumns: table.columns.filter((column) => !canSee(column, roles)),
  seenBy: roles,
});

/** The table at its newest version, as the actor may see it: no use-case can reach a column hidden from them. */
export async function authorise(
  context: SignedInContext,
  tableId: string,
  action: Action,
): Promise<Authority & { table: TableHead }> {
  const found = await readTableWithRoles(context.db, context.actor, tableId);
  if (!found) throw noSuchDataset();
  const authority = authorityOf(found.roles, action);
  const table = await headOf(context, found.table);
  if (!table) throw noSuchDataset();
  return { ...authority, table: { ...asSeenBy(table, authority.roles), newestRunId: found.newestRunId } };
}

/** For what belongs to the installation rather than to one dataset. */
export function authoriseAdmin({ actor }: SignedInContext, verb: string): void {
  if (!actor.isAdmin) throw new Refusal('forbidden', `Only an admin can ${verb}.`);
}
