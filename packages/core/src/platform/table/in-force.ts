import { Prisma } from '../../generated/client';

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
