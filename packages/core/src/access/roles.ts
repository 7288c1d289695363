import { Prisma, type Role, type Table } from '../generated/client';
import type { Transaction } from '../services/database';
import type { Actor } from '../use-case';

interface Grant {
  readonly datasetId: string;
  readonly userId: string;
  readonly role: Role;
}

/** The roles that active people hold, directly or through a group. */
const GRANTS = Prisma.sql`(
  SELECT "datasetId", "userId", role::text FROM (
    SELECT "datasetId", "userId", role FROM "Membership"
    UNION SELECT "datasetId", "userId", role FROM "GroupRole" JOIN "GroupMember" USING ("groupId")) held
  JOIN "User" ON id = "userId" AND "deactivatedAt" IS NULL) grants`;

export async function readGrants(
  db: Transaction,
  { datasetId, userId }: { datasetId?: string; userId?: string },
): Promise<Grant[]> {
  return db.$queryRaw<Grant[]>`
    SELECT "datasetId"::text, "userId", role FROM ${GRANTS}
    WHERE (${datasetId ?? null}::uuid IS NULL OR "datasetId" = ${datasetId ?? null}::uuid)
      AND (${userId ?? null}::text IS NULL OR "userId" = ${userId ?? null})`;
}

/** A table with the actor's roles in its dataset. Nearly every request needs both, so they are one query. */
export async function readTableWithRoles(db: Transaction, actor: Actor, tableId: string) {
  const [found] = await db.$queryRaw<(Table & { granted: Role[] })[]>`
    SELECT *, ARRAY(SELECT role FROM ${GRANTS} WHERE "datasetId" = t."datasetId" AND "userId" = ${actor.id}) AS granted
    FROM "Table" t WHERE id = ${tableId}::uuid`;
  if (!found) return null;
  const { granted, ...table } = found;
  return { table, roles: [...new Set<Role>(actor.isAdmin ? ['admin', ...granted] : granted)] };
}

/** The actor's roles in each dataset that they can see. An admin of the installation is an admin of them all. */
export async function rolesByDataset(
  db: Transaction,
  actor: Actor,
  datasetId?: string,
): Promise<Map<string, Role[]>> {
  const [grants, administered] = await Promise.all([
    readGrants(db, { datasetId, userId: actor.id }),
    actor.isAdmin ? db.dataset.findMany({ where: { id: datasetId } }) : [],
  ]);
  const roles = new Map(administered.map(({ id }): [string, Role[]] => [id, ['admin']]));
  for (const { datasetId, role } of grants)
    roles.set(datasetId, [...new Set(roles.get(datasetId)).add(role)]);
  return roles;
}
