import { Prisma } from '../generated/client';
import type { Transaction } from '../platform/services/database';
import { standingUndos } from '../platform/table/in-force';
import { PERSON_KEY } from './factor-sets';
import { lookUp } from './look-up';
import type { Entry } from './replay';

/** A column's cells, by row. */
export type EntriesByRow = Map<number, Entry[]>;

/** A decision as it stands at a version. One that changed its cell's base counts as a `reloaded` entry too, live or not. */
export type Standing = Entry & { readonly isLive: boolean; readonly rebasedFrom: string | null };

export function pushEntries(live: Entry[], entry: Standing): void {
  if (entry.rebasedFrom !== null)
    live.push({ ...entry, kind: 'reloaded', value: entry.rebasedFrom, carriedFrom: null });
  if (entry.isLive) live.push(entry);
}

/**
 * SQL for what an entry owes to its decision `d` and to the changesets up to a version, whatever its cell. A program's
 * repair that was undone counts as rejected, or its job would apply it again.
 */
export const standingAt = (version: number) => ({
  fields: Prisma.sql`
    d.version, d.endorsement, d."repairVersion", c."jobRunIds"::text[],
    nullif(d.withdraws, '{}') AS withdraws, nullif(d."carriedFrom", '{}') AS "carriedFrom",
    CASE WHEN undo.version IS NULL OR d.kind = 'reloaded' THEN d.kind::text ELSE 'rejected' END AS kind,
    CASE WHEN c.kind <> 'program' AND NOT d."isAutomatic" THEN coalesce(d."authorId", c."authorId") END AS "personId",
    c.kind = 'verdict' AND NOT d."isAutomatic" AS "isVerdict",
    d.version <= ${version} AND d.kind <> 'undone'
      AND (undo.version IS NULL OR d.kind = 'reloaded' OR (c.kind = 'program' AND d.kind = 'applied')) AS "isLive"`,
  joins: Prisma.sql`
    JOIN "Changeset" c USING ("tableId", version)
    LEFT JOIN LATERAL (
      SELECT version FROM ${standingUndos(version)} undo WHERE "tableId" = d."tableId" AND undoes = d.version OFFSET 0) undo ON true`,
});

/** SQL for the person whose word the repair `r` rests on. */
export const validatorOfRepair = Prisma.sql`(
  SELECT substr(min(key), length(${PERSON_KEY}::text) + 1) FROM "FactorSet" s JOIN "Factor" ON "Factor".id = ANY (s."factorIds")
  WHERE s.id = r."factorSetId" AND role = 'validator')`;

/**
 * By column id, the entries in force at `version` of the cells where these columns and rows cross. Every such cell that has
 * ever had a decision is listed.
 */
export async function readEntriesByColumn(
  db: Transaction,
  { columnIds, version, rows }: { columnIds: readonly number[]; version: number; rows: readonly number[] },
): Promise<Map<number, EntriesByRow>> {
  const { fields, joins } = standingAt(version);
  const decisions = await db.$queryRaw<(Standing & { columnId: number; row: number })[]>`
    SELECT d."columnId", d.row, d.value, ${fields}, r.before, r.pattern, r."isTidying", r."twinRow",
           CASE WHEN d.version <= ${version} THEN d."rebasedFrom" END AS "rebasedFrom",
           CASE WHEN d."isAutomatic" THEN ${validatorOfRepair} END AS "reliesOn",
           v.version IS NOT NULL AS "isInspected",
           coalesce(f."factorSetId", r."factorSetId") AS "factorSetId",
           coalesce(f.confidence, r.confidence) AS confidence
    FROM "Decision" d ${joins}
    LEFT JOIN ${lookUp('Repair', 'd', 'd."repairVersion"')} r ON true
    LEFT JOIN ${lookUp('Flag', 'd', 'd.version')} f ON true
    LEFT JOIN ${lookUp('Verdict', 'd', 'd.version')} v ON true
    WHERE d."columnId" = ANY (${columnIds}::int[]) AND d.row = ANY (${rows}::int[])
    ORDER BY d.version, d.row`;
  const columns = new Map<number, EntriesByRow>();
  for (const entry of decisions) {
    const { columnId, row } = entry;
    const cells = columns.get(columnId) ?? new Map<number, Entry[]>();
    const live = cells.get(row) ?? [];
    pushEntries(live, entry);
    columns.set(columnId, cells.set(row, live));
  }
  return columns;
}

export async function readEntries(
  db: Transaction,
  { columnId, ...cells }: { columnId: number; version: number; rows: readonly number[] },
): Promise<EntriesByRow> {
  return (await readEntriesByColumn(db, { columnIds: [columnId], ...cells })).get(columnId) ?? new Map();
}
