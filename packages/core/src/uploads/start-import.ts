import { z } from 'zod';
import { authoriseAdmin, authoriseDataset } from '../access/authorise';
import { ALL_ROLES } from '../access/permissions';
import { Refusal } from '../refusal';
import { defineUseCase, field } from '../use-case';
import { openUpload } from './open-upload';

/** The settings belong to the file's reader, and are only passed on. */
export const importInputSchema = z.object({
  name: field.name,
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
  isReference: z.boolean().default(false),
  /** The one in which its requester adds it. */
  role: z.enum(ALL_ROLES).default('admin'),
});

/** The table joins the dataset given, or makes one of its own, only when the whole file has been read. */
export const startImport = defineUseCase(
  importInputSchema
    .omit({ role: true })
    .extend({ uploadId: field.id, datasetId: field.id.optional() })
    .refine(
      ({ isReference, datasetId }) => datasetId || !isReference,
      'A reference table needs a dataset to join.',
    ),
  async (context, { uploadId, datasetId, ...table }) => {
    if (!datasetId) authoriseAdmin(context, 'add a dataset');
    const action = table.isReference ? 'writeRules' : 'manage';
    const input = {
      ...table,
      role: datasetId ? (await authoriseDataset(context, datasetId, action)).role : 'admin',
    };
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
