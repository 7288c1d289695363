import { z } from 'zod';
import { authoriseAdmin, authoriseDataset } from '../../access/authorise';
import { ALL_ROLES } from '../../access/permissions';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { reloadSchema } from '../reload/reload-request';
import { openUpload } from './open-upload';

/** The settings belong to the file's reader, and are only passed on. */
export const importInputSchema = z.object({
  name: field.name,
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
  isReference: z.boolean().default(false),
  /** The one in which its requester adds it. */
  role: z.enum(ALL_ROLES).default('admin'),
  /** For a file that goes into a table which exists. */
  reload: reloadSchema.optional(),
});

/** A file is imported once: a second click joins the first. A trial does not count. */
export async function requestImport(
  { db, queue, actor }: SignedInContext,
  data: { uploadId: string; datasetId?: string; tableId?: string; input: z.input<typeof importInputSchema> },
  check?: (tx: Transaction) => Promise<void>,
): Promise<{ runId: string }> {
  const { uploadId, tableId } = data;
  const run = await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Upload" WHERE id = ${uploadId}::uuid FOR NO KEY UPDATE`;
    const earlier = await tx.run.findMany({ where: { uploadId, state: { notIn: ['failed', 'cancelled'] } } });
    const started = earlier.find(({ input }) => !importInputSchema.parse(input).reload?.isTrial);
    if (started && tableId && started.tableId !== tableId) {
      throw new Refusal('conflict', 'That upload has gone into another table. Please upload the file again.');
    }
    if (started) return started;
    await check?.(tx);
    return tx.run.create({ data: { ...data, kind: 'import', requesterId: actor.id } });
  });
  queue.wake(run);
  return { runId: run.id };
}

/** The table joins the dataset given, or makes one of its own, only when the whole file has been read. */
export const startImport = defineUseCase(
  importInputSchema
    .omit({ role: true, reload: true })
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
    return requestImport(context, { uploadId, datasetId, input }, async (tx) => {
      if (datasetId && (await tx.table.count({ where: { datasetId, name: input.name } })) > 0) {
        throw new Refusal('conflict', `This dataset already has a table called “${input.name}”.`);
      }
    });
  },
);
