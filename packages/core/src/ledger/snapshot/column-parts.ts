import { type Column, encodeInPieces, type SpanReader } from '@emend/table';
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

const partsAt = ({ parts, columnId, version }: PartsPlace) =>
  Prisma.sql`${Prisma.raw(`"${parts}"`)} WHERE "columnId" = ${columnId} AND version = ${version}`;

/** In order, and with their bytes if the column is small. */
async function listParts(db: Transaction, place: PartsPlace) {
  const listed = await db.$queryRaw<{ index: number; size: number; hex: string | null }[]>`
    SELECT index, octet_length(bytes) AS size,
           CASE WHEN sum(octet_length(bytes)) OVER () <= ${SMALL_BYTES} THEN encode(bytes, 'hex') END AS hex
    FROM ${partsAt(place)} ORDER BY index`;
  if (listed.length === 0) throw datasetGone();
  return listed;
}

/** Parts are read as hex and decoded in place. As bytes, the client would code and copy each several times more. */
export async function readColumnBytes({ db, cache }: Store, place: PartsPlace) {
  const listed = await listParts(db, place);
  const length = listed.reduce((sum, { size }) => sum + size, 0);
  const whole = cache.isForThreads ? sharedBytes(length) : new Uint8Array(length);

  async function readHex({ index, hex }: (typeof listed)[number]) {
    if (hex !== null) return hex;
    const [part] = await inLane(
      () => db.$queryRaw<{ hex: string }[]>`
      SELECT encode(bytes, 'hex') AS hex FROM ${partsAt(place)} AND index = ${index}`,
    );
    if (!part) throw datasetGone();
    return part.hex;
  }

  let at = 0;
  for await (const hex of oneAhead(listed, readHex))
    at += Buffer.from(whole.buffer, at, hex.length / 2).write(hex, 'hex');
  return whole;
}

/** Parts are stored uncompressed, so Postgres reads only the pages that hold a span. */
export async function openColumnBytes(db: Transaction, place: PartsPlace): Promise<SpanReader> {
  let size = 0;
  const parts = (await listParts(db, place)).map((part) => {
    size += part.size;
    return { index: part.index, start: size - part.size, end: size };
  });
  return async (spans) => {
    const pieces: { index: number; offset: number; length: number }[] = [];
    for (const { start, length } of spans) {
      for (const part of parts.filter((own) => own.start < start + length && start < own.end)) {
        const offset = Math.max(0, start - part.start);
        const taken = Math.min(part.end, start + length) - part.start - offset;
        const last = pieces.at(-1);
        if (last?.index === part.index && last.offset + last.length === offset) last.length += taken;
        else pieces.push({ index: part.index, offset, length: taken });
      }
    }
    const [{ hex, count }] = await db.$queryRaw<{ hex: string | null; count: number }[]>`
      SELECT encode(string_agg(piece, '' ORDER BY place), 'hex') AS hex, count(piece)::int
      FROM json_array_elements(${JSON.stringify(pieces)}::text::json) WITH ORDINALITY AS given (span, place), LATERAL (
        SELECT substr(bytes, (span->>'offset')::int + 1, (span->>'length')::int) AS piece
        FROM ${partsAt(place)} AND index = (span->>'index')::int OFFSET 0) part`;
    if (count < pieces.length) throw datasetGone();
    return new Uint8Array(Buffer.from(hex ?? '', 'hex'));
  };
}
