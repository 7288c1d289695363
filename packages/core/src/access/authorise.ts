import type { Role } from '../generated/client';
import { Refusal } from '../platform/refusal';
import { bySight, headOf, type TableHead } from '../platform/table/head';
import type { Viewer } from '../platform/table/visibility';
import type { Actor, SignedInContext } from '../platform/use-case';
import { type Action, PERMISSIONS, READING, roleFor } from './permissions';
import { readSuspendedIds, readTableWithRoles, rolesByDataset } from './roles';

export interface Authority {
  /** The one in which the actor does this. */
  readonly role: Role;
  readonly roles: readonly Role[];
  /** What decides which columns they see. */
  readonly viewer: Viewer;
  /** All that they may do there, for pages to offer only what the server would allow. */
  readonly can: Action[];
}

/** An outsider is not told whether it exists. */
export const noSuchDataset = () => new Refusal('notFound', 'There is no such dataset.');

function authorityOf(actor: Actor, roles: readonly Role[], isSuspended: boolean, action: Action): Authority {
  if (roles.length === 0) throw noSuchDataset();
  const role = roleFor(action, roles);
  if (!role) throw new Refusal('forbidden', `Your role does not let you ${PERMISSIONS[action].verb}.`);
  // An admin of the installation can always end a suspension, so that no dataset is left without anyone who can.
  const isLeft = (one: Action) =>
    !isSuspended || READING.includes(one) || (one === 'suspend' && actor.isAdmin);
  if (!isLeft(action)) {
    throw new Refusal(
      'forbidden',
      `You are suspended in this dataset, so you cannot ${PERMISSIONS[action].verb}.`,
    );
  }
  const can = (Object.keys(PERMISSIONS) as Action[]).filter((one) => roleFor(one, roles) && isLeft(one));
  return { role, roles, can, viewer: { id: actor.id, roles } };
}

export async function authoriseDataset(
  { db, actor }: SignedInContext,
  datasetId: string,
  action: Action,
): Promise<Authority> {
  const roles = (await rolesByDataset(db, actor, datasetId)).get(datasetId) ?? [];
  return authorityOf(actor, roles, (await readSuspendedIds(db, datasetId)).includes(actor.id), action);
}

/** The table without the columns that are hidden from this person. */
export const asSeenBy = (table: TableHead, viewer: Viewer): TableHead => ({
  ...table,
  ...bySight([...table.columns, ...table.removedColumns], viewer),
  seenBy: viewer,
});

/** The table at its newest version, as the actor may see it: no use-case can reach a column hidden from them. */
export async function authorise(
  context: SignedInContext,
  tableId: string,
  action: Action,
): Promise<Authority & { table: TableHead }> {
  const found = await readTableWithRoles(context.db, context.actor, tableId);
  if (!found) throw noSuchDataset();
  const authority = authorityOf(context.actor, found.roles, found.isSuspended, action);
  const table = await headOf(context, found.table);
  if (!table) throw noSuchDataset();
  return { ...authority, table: { ...asSeenBy(table, authority.viewer), newestRunId: found.newestRunId } };
}

/** For what belongs to the installation rather than to one dataset. */
export function authoriseAdmin({ actor }: SignedInContext, verb: string): void {
  if (!actor.isAdmin) throw new Refusal('forbidden', `Only an admin can ${verb}.`);
}
