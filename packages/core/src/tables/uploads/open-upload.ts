import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseUpload } from './authorise-upload';

/** Reads a part at a time, and only as far as the consumer goes. */
export async function* uploadedBytes({ db }: Services, uploadId: string): AsyncGenerator<Uint8Array> {
  for (let index = 0; ; index++) {
    const part = await db.uploadPart.findUnique({ where: { uploadId_index: { uploadId, index } } });
    if (!part) return;
    yield part.bytes;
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
