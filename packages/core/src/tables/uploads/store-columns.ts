import { PART_BYTES } from '../../platform/parts';
import type { Transaction } from '../../platform/services/database';

/** Puts columns after those that the table has, and gives their ids. */
export async function addColumns(
  tx: Transaction,
  tableId: string,
  headers: readonly string[],
): Promise<number[]> {
  const first = await tx.column.count({ where: { tableId } });
  const ids = [];
  for (const [place, header] of headers.entries()) {
    ids.push((await tx.column.create({ data: { tableId, position: first + place, header } })).id);
  }
  return ids;
}

export function* partsOf(encoded: Uint8Array) {
  for (let index = 0; index * PART_BYTES < encoded.length; index++)
    yield { index, bytes: encoded.slice(index * PART_BYTES, (index + 1) * PART_BYTES) };
}

export async function storeColumn(
  tx: Transaction,
  place: { tableId: string; version: number; columnId: number },
  encoded: Uint8Array,
): Promise<void> {
  for (const part of partsOf(encoded))
    await tx.columnPart.create({ data: { ...place, ...part }, select: { index: true } });
}
