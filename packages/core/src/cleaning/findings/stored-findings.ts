import type { ColumnFindings } from '@emend/table';
import { Prisma } from '../../generated/client';
import { PART_BYTES } from '../../platform/parts';
import type { Transaction } from '../../platform/services/database';
import { unpackFindings } from './packing';

interface Place {
  readonly runId: string;
  readonly columnId: number;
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
