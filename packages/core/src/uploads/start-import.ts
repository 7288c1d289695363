import { z } from 'zod';
import { defineUseCase, field } from '../use-case';
import { openUpload } from './open-upload';

/** The settings belong to the file's reader, and are only passed on. */
export const importInputSchema = z.object({
  name: field.name,
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
});

/** The dataset comes to exist only when the whole file has been read. */
export const startImport = defineUseCase(
  importInputSchema.extend({ uploadId: field.id }),
  async (context, { uploadId, ...input }) => {
    await openUpload(context, { uploadId });
    const run = await context.db.$transaction(async (tx) => {
      // A second click joins the first.
      await tx.$executeRaw`SELECT FROM "Upload" WHERE id = ${uploadId}::uuid FOR NO KEY UPDATE`;
      const started = await tx.run.findFirst({
        where: { uploadId, state: { notIn: ['failed', 'cancelled'] } },
      });
      return (
        started ?? tx.run.create({ data: { kind: 'import', uploadId, input, requesterId: context.actor.id } })
      );
    });
    context.queue.wake(run);
    return { runId: run.id };
  },
);
