import { type Column, encodeInPieces } from '@emend/table';
import { sharedBytes } from '@emend/table/shared-memory';
import { Prisma } from '../../generated/client';
import { oneAhead, storeParts } from '../../platform/parts';
import { datasetGone } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import type { Store } from './present-rows';

/** A column that a file brought, or a base that a step made. */
export interface PartsPlace {
  readonly parts: 'ColumnPart' | 'BasePart';
  readonly columnId: number;
  readonly version: number;
}

export function storeColumn(
  tx: Transaction,
  { parts, tableId, columnId, version }: PartsPlace & { readonly tableId: string },
  column: Column,
): Promise<void> {
  return storeParts(
    encodeInPieces(column),
    (bytes, index) => tx.$executeRaw`
      INSERT INTO ${Prisma.raw(`"${parts}"`)} ("tableId", version, "columnId", index, bytes)
      VALUES (${tableId}::uuid, ${version}, ${columnId}, ${index}, ${bytes})`,
  );
}

/** A column of up to this size comes in one query, and waits for no other. */
const SMALL_BYTES = 256 * 1024;

const lanes: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];

/** Two parts at a time in a process, of whichever columns. That leaves connections and time for other requests. */
function inLane<Result>(read: () => PromiseLike<Result>): Promise<Result> {
  const result = (lanes.shift() as Promise<unknown>).then(read);
  lanes.push(Promise.allSettled([result]).then(() => {}));
  return result;
}

/** Parts are read as hex and decoded in place. As bytes, the client would code and copy each several times more. */
export async function readColumnBytes({ db, cache }: Store, { parts, columnId, version }: PartsPlace) {
  const own = Prisma.sql`${Prisma.raw(`"${parts}"`)} WHERE "columnId" = ${columnId} AND version = ${version}`;
  const listed = await db.$queryRaw<{ index: number; size: number; hex: string | null }[]>`
    SELECT index, octet_length(bytes) AS size,
           CASE WHEN sum(octet_length(bytes)) OVER () <= ${SMALL_BYTES} THEN encode(bytes, 'hex') END AS hex
    FROM ${own} ORDER BY index`;
  if (listed.length === 0) throw datasetGone();
  const length = listed.reduce((sum, { size }) => sum + size, 0);
  const whole = cache.isForThreads ? sharedBytes(length) : new Uint8Array(length);

  async function readHex({ index, hex }: (typeof listed)[number]) {
    if (hex !== null) return hex;
    const [part] = await inLane(
      () => db.$queryRaw<{ hex: string }[]>`
      SELECT encode(bytes, 'hex') AS hex FROM ${own} AND index = ${index}`,
    );
    if (!part) throw datasetGone();
    return part.hex;
  }

  let at = 0;
  for await (const hex of oneAhead(listed, readHex))
    at += Buffer.from(whole.buffer, at, hex.length / 2).write(hex, 'hex');
  return whole;
}
