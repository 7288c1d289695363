import { Prisma } from '../../generated/client';
import type { Transaction } from '../services/database';

// A changeset is in force unless it has an undo that stands. An undo stands unless it has been undone itself, by a redo.

const NEWEST = 2 ** 31 - 1;

/** A subquery of the undos that stand at a version: `"tableId"`, `version` and `undoes`. A changeset has at most one. */
export const standingUndos = (at = NEWEST) => Prisma.sql`(
  SELECT u."tableId", u.version, u.undoes FROM "Changeset" u
  WHERE u.undoes IS NOT NULL AND u.version <= ${at}::int AND NOT EXISTS (
    SELECT FROM "Changeset" WHERE "tableId" = u."tableId" AND undoes = u.version AND version <= ${at}::int))`;

/** A condition on the changeset of the row that a query calls `alias`, which has a `"tableId"` and a `version`. */
export const inForce = (alias: string, at?: number) => Prisma.sql`NOT EXISTS (
  SELECT FROM ${standingUndos(at)} undo
  WHERE undo."tableId" = ${Prisma.raw(alias)}."tableId" AND undo.undoes = ${Prisma.raw(alias)}.version)`;

/** As `standingUndos`, for Prisma. */
export const whereStanding = (at?: number) =>
  ({ version: { lte: at }, undos: { none: { version: { lte: at } } } }) satisfies Prisma.ChangesetWhereInput;

/** As `inForce`, for Prisma. */
export const whereInForce = (at?: number) =>
  ({ version: { lte: at }, undos: { none: whereStanding(at) } }) satisfies Prisma.ChangesetWhereInput;

/** The changesets of a table that are not in force at a version. */
export async function readUndoneVersions(
  db: Transaction,
  tableId: string,
  at?: number,
): Promise<Set<number>> {
  const undos = await db.$queryRaw<{ undoes: number }[]>`
    SELECT undoes FROM ${standingUndos(at)} undo WHERE "tableId" = ${tableId}::uuid`;
  return new Set(undos.map(({ undoes }) => undoes));
}
