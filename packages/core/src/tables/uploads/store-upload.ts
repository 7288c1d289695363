import { createHash } from 'node:crypto';
import { byteSize } from '@emend/text/words';
import { z } from 'zod';
import { inParts } from '../../platform/parts';
import { Refusal } from '../../platform/refusal';
import { defineUseCase } from '../../platform/use-case';
import { authoriseUpload } from './authorise-upload';

const brokeOff = () => new Refusal('invalid', 'The upload broke off. Please try again.');

const STALL_MS = 120_000;

/** The chunks, for as long as they keep coming. The time that the consumer takes does not count. */
async function* whileFlowing(chunks: AsyncIterable<Uint8Array>, stallMs: number) {
  const source = chunks[Symbol.asyncIterator]();
  const stalled = () =>
    new Refusal(
      'invalid',
      `The upload stalled: nothing came for ${stallMs / 1000} seconds. Please try again.`,
      {
        Connection: 'close',
      },
    );
  for (;;) {
    const next = await new Promise<IteratorResult<Uint8Array>>((resolve, reject) => {
      const timer = setTimeout(() => reject(stalled()), stallMs);
      source
        .next()
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
    if (next.done) return;
    yield next.value;
  }
}

/** Streams a file into Postgres, where any worker can read it. A file that breaks off leaves nothing. */
export const storeUpload = defineUseCase(
  z.object({
    name: z.string().min(1, 'The file has no name.').max(255, 'The file’s name is too long.'),
    bytes: z.custom<AsyncIterable<Uint8Array>>(),
    /** What the sender says is coming, so that too much is refused before any of it is read. */
    declaredBytes: z.number().optional(),
    maxBytes: z.number(),
    stallMs: z.number().default(STALL_MS),
  }),
  async (context, { name, bytes, declaredBytes, maxBytes, stallMs }) => {
    await authoriseUpload(context);
    const checkSize = (size: number) => {
      if (size > maxBytes) throw new Refusal('tooLarge', `A file can have at most ${byteSize(maxBytes)}.`);
    };
    checkSize(declaredBytes ?? 0);
    const { db, actor, log, timing } = context;
    const { id } = await db.upload.create({ data: { name, uploaderId: actor.id } });
    // A file's age counts from its last sign of life, so that the sweep can tell a slow upload from a dead one.
    const renew = () => db.upload.updateMany({ where: { id }, data: { createdAt: new Date() } });
    const renewal = setInterval(
      () => renew().catch((err) => log.warn({ err }, 'An upload could not be renewed')),
      timing.leaseMs,
    );
    try {
      const hash = createHash('sha256');
      let [index, byteLength] = [0, 0];
      for await (const part of inParts(whileFlowing(bytes, stallMs))) {
        byteLength += part.length;
        checkSize(byteLength);
        hash.update(part);
        const stored = await db.$executeRaw`
          WITH renewed AS (UPDATE "Upload" SET "createdAt" = ${new Date()} WHERE id = ${id}::uuid RETURNING id)
          INSERT INTO "UploadPart" ("uploadId", index, bytes) SELECT id, ${index++}, ${part} FROM renewed`;
        if (stored === 0) throw brokeOff();
      }
      if (byteLength < (declaredBytes ?? 0)) throw brokeOff();
      const data = { byteLength, sha256: hash.digest('hex') };
      await db.upload.update({ where: { id }, data });
      return { uploadId: id, ...data };
    } catch (error) {
      await db.upload.deleteMany({ where: { id } });
      throw error;
    } finally {
      clearInterval(renewal);
    }
  },
);
