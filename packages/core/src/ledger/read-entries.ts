import type { Transaction } from '../platform/services/database';
import { standingUndos } from '../platform/table/in-force';
import { PERSON_KEY } from './factor-sets';
import { lookUp } from './look-up';
import type { Entry } from './replay';

/** A column's cells, by row. */
export type EntriesByRow = Map<number, Entry[]>;

/**
 * By column id, the entries in force at `version` of the cells where these columns and rows cross. Every such cell that has
 * ever had a decision is listed. A program's repair that was undone counts as rejected, or its job would apply it again.
 */
export async function readEntriesByColumn(
  db: Transaction,
  { columnIds, version, rows }: { columnIds: readonly number[]; version: number; rows: readonly number[] },
): Promise<Map<number, EntriesByRow>> {
  const decisions = await db.$queryRaw<
    (Entry & { columnId: number; row: number; isLive: boolean; rebasedFrom: string | null })[]
  >`
    SELECT d."columnId", d.row, d.version, d.value, d.endorsement, d."repairVersion", r.before, r.pattern, r."isTidying", c."jobRunIds"::text[],
           nullif(d.withdraws, '{}') AS withdraws, nullif(d."carriedFrom", '{}') AS "carriedFrom",
           CASE WHEN d.version <= ${version} THEN d."rebasedFrom" END AS "rebasedFrom",
           CASE WHEN undo.version IS NULL OR d.kind = 'reloaded' THEN d.kind::text ELSE 'rejected' END AS kind,
           CASE WHEN c.kind <> 'program' AND NOT d."isAutomatic" THEN coalesce(d."authorId", c."authorId") END AS "personId",
           c.kind = 'verdict' AND NOT d."isAutomatic" AS "isVerdict",
           CASE WHEN d."isAutomatic" THEN (
             SELECT substr(min(key), length(${PERSON_KEY}::text) + 1) FROM "FactorSet" s JOIN "Factor" ON "Factor".id = ANY (s."factorIds")
             WHERE s.id = r."factorSetId" AND role = 'validator') END AS "reliesOn",
           v.version IS NOT NULL AS "isInspected", r."twinRow",
           coalesce(f."factorSetId", r."factorSetId") AS "factorSetId",
           coalesce(f.confidence, r.confidence) AS confidence,
           d.version <= ${version} AND d.kind <> 'undone'
             AND (undo.version IS NULL OR d.kind = 'reloaded' OR (c.kind = 'program' AND d.kind = 'applied')) AS "isLive"
    FROM "Decision" d
    JOIN "Changeset" c USING ("tableId", version)
    LEFT JOIN LATERAL (
      SELECT version FROM ${standingUndos(version)} undo WHERE "tableId" = d."tableId" AND undoes = d.version OFFSET 0) undo ON true
    LEFT JOIN ${lookUp('Repair', 'd', 'd."repairVersion"')} r ON true
    LEFT JOIN ${lookUp('Flag', 'd', 'd.version')} f ON true
    LEFT JOIN ${lookUp('Verdict', 'd', 'd.version')} v ON true
    WHERE d."columnId" = ANY (${columnIds}::int[]) AND d.row = ANY (${rows}::int[])
    ORDER BY d.version, d.row`;
  const columns = new Map<number, EntriesByRow>();
  for (const entry of decisions) {
    const { columnId, row, isLive, rebasedFrom } = entry;
    const cells = columns.get(columnId) ?? new Map<number, Entry[]>();
    const live = cells.get(row) ?? [];
    if (rebasedFrom !== null)
      live.push({ ...entry, kind: 'reloaded', value: rebasedFrom, carriedFrom: null });
    if (isLive) live.push(entry);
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
