import { sourceSchema } from '@emend/connectors/schema';
import { z } from 'zod';
import { authoriseAdmin, authoriseDataset } from '../../access/authorise';
import { ALL_ROLES } from '../../access/permissions';
import type { Run } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { reloadSchema } from '../reload/reload-request';
import { openUpload } from './open-upload';

const MAX_SHEETS = 50;

/** The settings belong to the file's reader, and are only passed on. */
const tableSchema = z.object({
  name: field.name,
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
});

export const importInputSchema = tableSchema.extend({
  /** For a table from each of these sheets. `name` is then only a new dataset's. */
  sheets: z
    .array(tableSchema)
    .min(1, 'Choose a sheet to import.')
    .max(MAX_SHEETS, `At most ${MAX_SHEETS} sheets can be imported at once.`)
    .refine(
      (sheets) => new Set(sheets.map(({ name }) => name)).size === sheets.length,
      'Each sheet’s table needs a name of its own.',
    )
    .optional(),
  isReference: z.boolean().default(false),
  /** The one in which its requester adds it. */
  role: z.enum(ALL_ROLES).default('admin'),
  /** For a file that goes into a table which exists. */
  reload: reloadSchema.optional(),
  /** For a file that the worker has to read through a connection first. */
  from: z.object({ connectionId: field.id, source: sourceSchema }).optional(),
  /** In place of `reload`, whose mapping has to wait until that file has been read. */
  refresh: z.object({ isTrial: z.boolean(), repeatsJobs: z.boolean() }).optional(),
});

export function isTrial({ input }: Run): boolean {
  const { reload, refresh } = importInputSchema.parse(input);
  return (reload ?? refresh)?.isTrial ?? false;
}

export async function refuseTakenNames(tx: Transaction, datasetId: string | undefined, names: string[]) {
  const taken = datasetId && (await tx.table.findFirst({ where: { datasetId, name: { in: names } } }));
  if (taken) throw new Refusal('conflict', `This dataset already has a table called “${taken.name}”.`);
}

async function findImportOf(tx: Transaction, uploadId: string): Promise<Run | undefined> {
  await tx.$executeRaw`SELECT FROM "Upload" WHERE id = ${uploadId}::uuid FOR NO KEY UPDATE`;
  const earlier = await tx.run.findMany({ where: { uploadId, state: { notIn: ['failed', 'cancelled'] } } });
  return earlier.find((run) => !isTrial(run));
}

/** A file is imported once: a second click joins the first. A trial does not count. */
export async function requestImport(
  { db, queue, actor }: SignedInContext,
  data: { uploadId?: string; datasetId?: string; tableId?: string; input: z.input<typeof importInputSchema> },
  check?: (tx: Transaction) => Promise<void>,
): Promise<{ runId: string }> {
  const { uploadId, tableId } = data;
  const run = await db.$transaction(async (tx) => {
    const started = uploadId && (await findImportOf(tx, uploadId));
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

/** The tables join the dataset given, or make one of their own, only when the whole file has been read. */
export const startImport = defineUseCase(
  importInputSchema
    .omit({ role: true, reload: true, from: true, refresh: true })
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
    const names = (input.sheets ?? [input]).map(({ name }) => name);
    return requestImport(context, { uploadId, datasetId, input }, (tx) =>
      refuseTakenNames(tx, datasetId, names),
    );
  },
);
