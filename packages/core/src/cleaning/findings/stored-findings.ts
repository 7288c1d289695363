import type { ColumnFindings } from '@emend/table';
import { Prisma } from '../../generated/client';
import { PART_BYTES } from '../../platform/parts';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { unpackFindings } from './packing';
import { countSure } from './pattern-totals';

interface Place {
  readonly runId: string;
  readonly columnId: number;
}

export function totalsOf({ flags, proposals }: ColumnFindings) {
  const kinds = [...flags.fields.kinds, ...proposals.fields.kinds];
  return {
    flagCount: flags.length,
    proposalCount: proposals.length,
    sureCount: countSure(proposals),
    /** All that any of them rests on. */
    factors: [...new Set(kinds.flatMap(({ factors }) => factors))],
  };
}

/** A column's findings as another run has stored them. */
export interface KeptFindings extends ReturnType<typeof totalsOf> {
  readonly runId: string;
}

export const areKept = (findings: ColumnFindings | KeptFindings): findings is KeptFindings =>
  'runId' in findings;

export async function openFindings(db: Transaction, found: ColumnFindings | KeptFindings, columnId: number) {
  const findings = areKept(found) ? await loadFindings(db, { runId: found.runId, columnId }) : found;
  if (!findings)
    throw new Refusal('conflict', 'The findings of a column were cleared away before they were used.');
  return findings;
}

/** Gives a run all that some others have stored. It never leaves the database. */
export async function copyFindings(tx: Transaction, fromRunIds: string[], runId: string): Promise<void> {
  if (fromRunIds.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO "Findings" ("runId", "columnId", part, bytes)
    SELECT ${runId}::uuid, "columnId", part, bytes FROM "Findings" WHERE "runId" = ANY (${fromRunIds}::uuid[])`;
}

/** Whether a run has stored just the same for a column as another has. */
export async function isStoredAlike(db: Transaction, { runId, columnId }: Place, otherId: string) {
  const partsOf = (id: string) =>
    Prisma.sql`(SELECT part, bytes FROM "Findings" WHERE "runId" = ${id}::uuid AND "columnId" = ${columnId})`;
  const [{ isAlike }] = await db.$queryRaw<{ isAlike: boolean | null }[]>`
    SELECT bool_and(a.bytes IS NOT DISTINCT FROM b.bytes) AS "isAlike"
    FROM ${partsOf(runId)} a FULL JOIN ${partsOf(otherId)} b USING (part)`;
  return isAlike === true;
}

/** `packed` is from `packFindings`, which is too slow to do in a transaction. */
export async function storeFindings(tx: Transaction, place: Place, packed: Uint8Array<ArrayBuffer>) {
  for (let part = 0; part * PART_BYTES < packed.length; part++) {
    const bytes = packed.subarray(part * PART_BYTES, (part + 1) * PART_BYTES);
    await tx.findings.createMany({ data: { ...place, part, bytes } });
  }
}

/** Null if the run has none for the column, or no longer. */
export async function loadFindings(
  db: Transaction,
  { runId, columnId }: Place,
): Promise<ColumnFindings | null> {
  const where = Prisma.sql`"runId" = ${runId}::uuid AND "columnId" = ${columnId}`;
  const [first] = await db.$queryRaw<{ bytes: Uint8Array; size: number }[]>`
    SELECT bytes, (SELECT sum(octet_length(bytes))::float8 FROM "Findings" WHERE ${where}) AS size
    FROM "Findings" WHERE ${where} AND part = 0`;
  if (!first) return null;
  const packed = new Uint8Array(first.size);
  packed.set(first.bytes);
  for (let part = 1, end = first.bytes.length; end < packed.length; part++) {
    const next = await db.findings.findFirst({ where: { runId, columnId, part } });
    if (!next) return null;
    packed.set(next.bytes, end);
    end += next.bytes.length;
  }
  return unpackFindings(packed);
}
