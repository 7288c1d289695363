import { Prisma } from '../generated/client';

/**
 * SQL for a cell's records in one table of the ledger, to be joined `ON true`. `cell` is the alias that has its
 * "columnId" and row, and `version`, if given, is SQL too. Neither may come from a user.
 *
 * Postgres takes a write that it has no statistics on for a row or two, and in a plain join may then compare each of
 * its cells with each other. OFFSET 0 keeps the subquery apart, which leaves one plan: a search of the key for each cell.
 */
export const lookUp = (table: 'Decision' | 'Repair' | 'Flag' | 'Verdict', cell: string, version?: string) =>
  Prisma.raw(`LATERAL (
    SELECT * FROM "${table}" WHERE "columnId" = ${cell}."columnId" AND row = ${cell}.row
    ${version ? `AND version = ${version}` : ''} OFFSET 0)`);
