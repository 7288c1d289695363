import type { ColumnFindings } from '@emend/table';
import { Prisma } from '../../generated/client';
import { storeParts } from '../../platform/parts';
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
export const storeFindings = (tx: Transaction, { runId, columnId }: Place, packed: Uint8Array) =>
  storeParts(
    [packed],
    (bytes, part) => tx.$executeRaw`
      INSERT INTO "Findings" ("runId", "columnId", part, bytes) VALUES (${runId}::uuid, ${columnId}, ${part}, ${bytes})`,
  );

/** Null if the run has none for the column, or no longer. */
export async function loadFindings(
  db: Transaction,
  { runId, columnId }: Place,
): Promise<ColumnFindings | null> {
  const where = Prisma.sql`"runId" = ${runId}::uuid AND "columnId" = ${columnId}`;
  let packed: Buffer | undefined;
  for (let part = 0, end = 0; !packed || end < packed.length; part++) {
    // As hex, which is decoded in place. As bytes, the client would code and copy it several times more.
    const [found] = await db.$queryRaw<{ hex: string; size: number }[]>`
      SELECT encode(bytes, 'hex') AS hex, (SELECT sum(octet_length(bytes))::float8 FROM "Findings" WHERE ${where}) AS size
      FROM "Findings" WHERE ${where} AND part = ${part}`;
    if (!found) return null;
    packed ??= Buffer.alloc(found.size);
    end += packed.write(found.hex, end, 'hex');
  }
  return unpackFindings(packed);
}
