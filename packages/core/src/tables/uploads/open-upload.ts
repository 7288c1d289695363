import { z } from 'zod';
import { oneAhead } from '../../platform/parts';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseUpload } from './authorise-upload';

function* fromZero() {
  for (let index = 0; ; index++) yield index;
}

/** Reads a part at a time, and only one further than the consumer goes. Hex costs the client less than bytes do. */
export async function* uploadedBytes({ db }: Services, uploadId: string): AsyncGenerator<Uint8Array> {
  const read = (index: number) => db.$queryRaw<{ hex: string }[]>`
    SELECT encode(bytes, 'hex') AS hex FROM "UploadPart" WHERE "uploadId" = ${uploadId}::uuid AND index = ${index}`;
  for await (const [part] of oneAhead(fromZero(), read)) {
    if (!part) return;
    yield Buffer.from(part.hex, 'hex');
  }
}

export const openUpload = defineUseCase(z.object({ uploadId: field.id }), async (context, { uploadId }) => {
  await authoriseUpload(context);
  const upload = await context.db.upload.findFirst({
    where: { id: uploadId, uploaderId: context.actor.id, sha256: { not: null } },
  });
  if (!upload) throw new Refusal('notFound', 'That file is no longer here. Please upload it again.');
  return {
    name: upload.name,
    byteLength: Number(upload.byteLength),
    bytes: uploadedBytes(context, uploadId),
  };
});
