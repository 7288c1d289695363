import { z } from 'zod';
import { authoriseAdmin, authoriseDataset } from '../access/authorise';
import { Refusal } from '../refusal';
import { defineUseCase, field } from '../use-case';
import { openUpload } from './open-upload';

/** The settings belong to the file's reader, and are only passed on. */
export const importInputSchema = z.object({
  name: field.name,
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
});

/** The table joins the dataset given, or makes one of its own, only when the whole file has been read. */
export const startImport = defineUseCase(
  importInputSchema.extend({ uploadId: field.id, datasetId: field.id.optional() }),
  async (context, { uploadId, datasetId, ...input }) => {
    if (datasetId) await authoriseDataset(context, datasetId, 'manage');
    else authoriseAdmin(context, 'add a dataset');
    await openUpload(context, { uploadId });
    const run = await context.db.$transaction(async (tx) => {
      // A second click joins the first.
      await tx.$executeRaw`SELECT FROM "Upload" WHERE id = ${uploadId}::uuid FOR NO KEY UPDATE`;
      const started = await tx.run.findFirst({
        where: { uploadId, state: { notIn: ['failed', 'cancelled'] } },
      });
      if (started) return started;
      if (datasetId && (await tx.table.count({ where: { datasetId, name: input.name } })) > 0) {
        throw new Refusal('conflict', `This dataset already has a table called “${input.name}”.`);
      }
      return tx.run.create({
        data: { kind: 'import', uploadId, datasetId, input, requesterId: context.actor.id },
      });
    });
    context.queue.wake(run);
    return { runId: run.id };
  },
);
