import type { ColumnFindings } from '@emend/table';
import type { Transaction } from '../../platform/services/database';
import { unpackFindings } from './packing';

interface Place {
  readonly runId: string;
  readonly columnId: number;
}

/** `packed` is from `packFindings`, which is too slow to do in a transaction. */
export async function storeFindings(tx: Transaction, place: Place, packed: Uint8Array<ArrayBuffer>) {
  await tx.findings.createMany({ data: { ...place, bytes: packed } });
}

/** Null if the run has none for the column, or no longer. */
export async function loadFindings(db: Transaction, place: Place): Promise<ColumnFindings | null> {
  const stored = await db.findings.findUnique({ where: { runId_columnId: place } });
  return stored && unpackFindings(stored.bytes);
}
