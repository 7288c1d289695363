import { Prisma, type Role, type Table } from '../generated/client';
import type { Transaction } from '../platform/services/database';
import type { Actor } from '../platform/use-case';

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

/** A person is suspended in a dataset if any of their factors there is. The ledger keys those by `person:` and their id. */
const SUSPENDED = Prisma.sql`(
  SELECT "datasetId", split_part(key, 'person:', 2) AS "userId"
  FROM "Suspension" JOIN "Factor" f ON f.id = "factorId" JOIN "Table" own ON own.id = f."tableId"
  WHERE starts_with(key, 'person:')) suspended`;

export async function readSuspendedIds(db: Transaction, datasetId: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ userId: string }[]>`
    SELECT DISTINCT "userId" FROM ${SUSPENDED} WHERE "datasetId" = ${datasetId}::uuid`;
  return rows.map(({ userId }) => userId);
}

export async function readGrants(
  db: Transaction,
  { datasetId, userId }: { datasetId?: string; userId?: string },
): Promise<Grant[]> {
  return db.$queryRaw<Grant[]>`
    SELECT "datasetId"::text, "userId", role FROM ${GRANTS}
    WHERE (${datasetId ?? null}::uuid IS NULL OR "datasetId" = ${datasetId ?? null}::uuid)
      AND (${userId ?? null}::text IS NULL OR "userId" = ${userId ?? null})`;
}

/** A table with its newest findings' run, and the actor's standing there. Nearly every request needs all three, so they are one query. */
export async function readTableWithRoles(db: Transaction, actor: Actor, tableId: string) {
  const [found] = await db.$queryRaw<
    (Table & { granted: Role[]; isSuspended: boolean; newestRunId: string | null })[]
  >`
    SELECT *, ARRAY(SELECT role FROM ${GRANTS} WHERE "datasetId" = t."datasetId" AND "userId" = ${actor.id}) AS granted,
      EXISTS (SELECT FROM ${SUSPENDED} WHERE "datasetId" = t."datasetId" AND "userId" = ${actor.id}) AS "isSuspended",
      (SELECT id::text FROM "Run" WHERE "tableId" = t.id AND kind = 'clean' AND state = 'succeeded' AND version >= t."loadedAt"
       ORDER BY "createdAt" DESC LIMIT 1) AS "newestRunId"
    FROM "Table" t WHERE id = ${tableId}::uuid`;
  if (!found) return null;
  const { granted, isSuspended, newestRunId, ...table } = found;
  return {
    table,
    isSuspended,
    newestRunId,
    roles: [...new Set<Role>(actor.isAdmin ? ['admin', ...granted] : granted)],
  };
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
