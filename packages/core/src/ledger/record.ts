import type { Factor, Flag } from '@emend/table';
import type { Changeset, DecisionKind } from '../generated/client';
import { escapeText, type Transaction } from '../platform/services/database';
import { inForce } from '../platform/table/in-force';
import { storeFactorSets } from './factor-sets';
import type { Endorsement } from './replay';

/** What any kind of decision may have. */
interface Circumstances {
  /** Emend's doing rather than the author's, though it is in their changeset. */
  readonly isAutomatic?: boolean;
  readonly endorsement?: Endorsement | null;
  /** These three are for what steps carry, as the `Decision` model describes them. */
  readonly authorId?: string;
  readonly carriedFrom?: readonly number[];
  readonly rebasedFrom?: string;
}

export interface NewDecision extends Circumstances {
  readonly columnId: number;
  readonly row: number;
  readonly kind: DecisionKind;
  readonly value: string;
  readonly repairVersion?: number | null;
  readonly withdraws?: readonly number[];
}

export interface NewFlag extends Flag, Circumstances {
  readonly copyOf?: readonly number[];
  readonly columnId: number;
  readonly value: string;
  readonly suggestion?: string;
}

export interface NewRepair extends Circumstances {
  readonly columnId: number;
  readonly row: number;
  readonly before: string;
  readonly after: string;
  readonly factors: readonly Factor[];
  readonly confidence?: number;
  readonly pattern?: string;
  readonly reason?: string;
  readonly isTidying?: boolean;
  readonly groupColumnIds?: readonly number[];
  readonly twinRow?: number;
  readonly copyOf?: readonly number[];
}

/** Small enough that building a statement does not keep other requests waiting. */
const ROWS_PER_STATEMENT = 5000;

function* inBatches<Item>(items: readonly Item[]) {
  for (let start = 0; start < items.length; start += ROWS_PER_STATEMENT)
    yield items.slice(start, start + ROWS_PER_STATEMENT);
}

/** Writes decisions that bring no new repair. */
export async function recordDecisions(
  tx: Transaction,
  { tableId, version }: Changeset,
  decisions: readonly NewDecision[],
): Promise<void> {
  for (const batch of inBatches(decisions)) {
    await tx.$executeRaw`
      INSERT INTO "Decision" ("tableId", version, "columnId", row, kind, value, "repairVersion", "isAutomatic", endorsement, withdraws,
                              "authorId", "carriedFrom", "rebasedFrom")
      SELECT ${tableId}::uuid, ${version}::int, c, r, kind, value, repair, automatic, endorsement, withdraws::int[],
             author, carried::int[], rebased FROM unnest(
        ${batch.map((decision) => decision.columnId)}::int[],
        ${batch.map((decision) => decision.row)}::int[],
        ${batch.map((decision) => decision.kind)}::"DecisionKind"[],
        ${batch.map((decision) => decision.value)}::text[],
        ${batch.map((decision) => decision.repairVersion ?? null)}::int[],
        ${batch.map((decision) => decision.isAutomatic ?? false)}::bool[],
        ${batch.map((decision) => decision.endorsement ?? null)}::text[],
        ${batch.map((decision) => `{${decision.withdraws ?? []}}`)}::text[],
        ${batch.map((decision) => decision.authorId ?? null)}::text[],
        ${batch.map((decision) => `{${decision.carriedFrom ?? []}}`)}::text[],
        ${batch.map((decision) => decision.rebasedFrom ?? null)}::text[]
      ) AS given (c, r, kind, value, repair, automatic, endorsement, withdraws, author, carried, rebased)`;
  }
}

/** Writes a person's or a program's flags, with their provenance. */
export async function recordFlags(
  tx: Transaction,
  changeset: Changeset,
  flags: readonly NewFlag[],
): Promise<void> {
  if (flags.length === 0) return;
  const setIds = await storeFactorSets(tx, changeset.tableId, [
    ...new Set(flags.map(({ factors }) => factors)),
  ]);
  await recordDecisions(
    tx,
    changeset,
    flags.map((flag) => ({ ...flag, kind: 'flagged' })),
  );
  for (const batch of inBatches(flags)) {
    await tx.$executeRaw`
      INSERT INTO "Flag" (version, "columnId", row, confidence, reason, suggestion, "factorSetId", "copyOf")
      SELECT ${changeset.version}::int, c, r, sure, why, suggestion, f, copy::int[] FROM unnest(
        ${batch.map((flag) => flag.columnId)}::int[],
        ${batch.map((flag) => flag.row)}::int[],
        ${batch.map((flag) => flag.confidence)}::float8[],
        ${batch.map((flag) => flag.reason)}::text[],
        ${batch.map((flag) => flag.suggestion ?? null)}::text[],
        ${batch.map((flag) => setIds.get(flag.factors))}::int[],
        ${batch.map((flag) => `{${flag.copyOf ?? []}}`)}::text[]
      ) AS given (c, r, sure, why, suggestion, f, copy)`;
  }
}

/** Writes each repair with its provenance, and the decision that applied, rejected or proposed it. */
export async function recordRepairs(
  tx: Transaction,
  { tableId, version }: Changeset,
  kind: 'applied' | 'rejected' | 'proposed',
  repairs: readonly NewRepair[],
): Promise<void> {
  if (repairs.length === 0) return;
  const setIds = await storeFactorSets(tx, tableId, [...new Set(repairs.map(({ factors }) => factors))]);
  for (const batch of inBatches(repairs)) {
    // As one text, since the client takes far longer over arrays.
    const json = JSON.stringify(
      batch.map((repair) => ({
        c: repair.columnId,
        r: repair.row,
        b: escapeText(repair.before),
        a: escapeText(repair.after),
        sure: repair.confidence,
        p: repair.pattern && escapeText(repair.pattern),
        why: repair.reason && escapeText(repair.reason),
        tidy: repair.isTidying || undefined,
        f: setIds.get(repair.factors),
        g: `{${repair.groupColumnIds ?? []}}`,
        twin: repair.twinRow,
        copy: repair.copyOf && `{${repair.copyOf}}`,
        automatic: repair.isAutomatic,
        e: repair.endorsement,
        author: repair.authorId,
        carried: repair.carriedFrom && `{${repair.carriedFrom}}`,
        rebased: repair.rebasedFrom && escapeText(repair.rebasedFrom),
      })),
    );
    await tx.$executeRaw`
      WITH given AS (
        SELECT * FROM json_to_recordset(${json}::text::json)
          AS given (c int, r int, b text, a text, sure float8, p text, why text, tidy bool, f int, g int[], twin int, automatic bool, e text,
                    author text, carried int[], rebased text, copy int[])),
      repair AS (
        INSERT INTO "Repair" ("tableId", version, "columnId", row, before, after, confidence, pattern, reason,
                              "isTidying", "factorSetId", "groupColumnIds", "twinRow", "copyOf")
        SELECT ${tableId}::uuid, ${version}::int, c, r, b, a, sure, p, why, tidy IS TRUE, f, g, twin, coalesce(copy, '{}') FROM given)
      INSERT INTO "Decision" ("tableId", version, "columnId", row, kind, value, "repairVersion", "isAutomatic", endorsement,
                              "authorId", "carriedFrom", "rebasedFrom")
      SELECT ${tableId}::uuid, ${version}::int, c, r, ${kind}::"DecisionKind", a, ${version}::int, automatic IS TRUE, e,
             author, coalesce(carried, '{}'), rebased FROM given`;
  }
}

/** Marks the cells of the changeset that an undo names as touched, but for any in which the undo has a decision already. */
export async function recordUndo(tx: Transaction, { tableId, version, undoes }: Changeset): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Decision" ("tableId", version, "columnId", row, kind, value, "repairVersion")
    SELECT "tableId", ${version}::int, "columnId", row, 'undone', value, "repairVersion"
    FROM "Decision" WHERE "tableId" = ${tableId}::uuid AND version = ${undoes} AND kind <> 'reloaded'
    ON CONFLICT DO NOTHING`;
}

/** Makes the decisions of the label `original` on its own row again, in their author's name, except in cells that have been settled since. */
export async function recordCopy(
  tx: Transaction,
  { tableId, version }: Changeset,
  original: number,
  exceptColumnIds: readonly number[],
): Promise<void> {
  await tx.$executeRaw`
    WITH kept AS (
      SELECT * FROM "Decision" d
      WHERE "tableId" = ${tableId}::uuid AND version = ${original}
        AND row = (SELECT "labelledRow" FROM "Changeset" WHERE "tableId" = d."tableId" AND version = d.version)
        AND NOT "isAutomatic" AND "columnId" <> ALL (${exceptColumnIds}::int[]) AND NOT EXISTS (
        SELECT FROM "Decision" later
        WHERE later."columnId" = d."columnId" AND later.row = d.row AND later.version > d.version
          AND later.kind NOT IN ('undone', 'rejected', 'flagged', 'proposed', 'reloaded')
          AND ${inForce('later')})),
    repair AS (
      INSERT INTO "Repair" ("tableId", version, "columnId", row, before, after, "factorSetId", "groupColumnIds")
      SELECT r."tableId", ${version}::int, "columnId", row, before, after, "factorSetId", "groupColumnIds"
      FROM "Repair" r JOIN kept USING ("columnId", row, version))
    INSERT INTO "Decision" ("tableId", version, "columnId", row, kind, value, endorsement, "authorId", "repairVersion")
    SELECT "tableId", ${version}::int, "columnId", row, kind, value, endorsement,
           coalesce("authorId", (SELECT "authorId" FROM "Changeset" WHERE "tableId" = kept."tableId" AND version = kept.version)),
           CASE WHEN "repairVersion" IS NOT NULL THEN ${version}::int END
    FROM kept`;
}
