import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseReload } from '../reload/reload-request';
import { takeTurn } from '../reload/start-reload';
import { importInputSchema, requestImport } from '../uploads/start-import';
import { authoriseReading } from './reach';

async function readSource({ db }: Services, tableId: string) {
  const stored = await db.tableSource.findUnique({ where: { tableId } });
  if (!stored) throw new Refusal('conflict', 'This table has no source. Give it one, under Files.');
  return { input: { from: stored, settings: stored.settings }, uploadId: undefined };
}

/** A later load would be put back to older data. */
async function readTrial({ db }: Services, tableId: string, id: string) {
  const trial = await db.run.findUnique({ where: { id, tableId, kind: 'import', state: 'succeeded' } });
  const input = trial && importInputSchema.parse(trial.input);
  if (!trial?.uploadId || !input?.refresh?.isTrial)
    throw new Refusal('notFound', 'This table has no such trial of a refresh, or it has not succeeded.');
  const { uploadId, version } = trial;
  if (
    await db.import.count({ where: { tableId, version: { gt: version ?? 0 }, uploadId: { not: uploadId } } })
  )
    throw new Refusal('conflict', 'The table has been loaded since that trial. Refresh it again.');
  return { input, uploadId };
}

/** Asks a worker to read the table's source and load it, or only to compare. `trialId` loads what a trial read. */
export const refreshTable = defineUseCase(
  z.object({
    tableId: field.id,
    isTrial: z.boolean().default(false),
    trialId: field.id.optional(),
    repeatsJobs: z.boolean().default(true),
  }),
  async (context, { tableId, trialId, ...refresh }) => {
    const { table, role } = await authoriseReload(context, tableId);
    const { uploadId, ...read } = await (trialId
      ? readTrial(context, tableId, trialId)
      : readSource(context, tableId));
    const input = importInputSchema
      .required({ from: true })
      .parse({ ...read.input, name: table.name, role, refresh });
    await authoriseReading(context, table.datasetId, input.from.connectionId);
    return requestImport(context, { tableId, uploadId, input }, (tx) => takeTurn(tx, tableId));
  },
);
