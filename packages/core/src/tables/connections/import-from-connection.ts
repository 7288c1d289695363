import { sourceSchema } from '@emend/connectors/schema';
import { z } from 'zod';
import { defineUseCase, field } from '../../platform/use-case';
import { importInputSchema, refuseTakenNames, requestImport } from '../uploads/start-import';
import { authoriseReading } from './reach';

/** Asks a worker for a new table, which keeps this as its source. A new dataset is granted the connection, to read. */
export const importFromConnection = defineUseCase(
  z.object({
    datasetId: field.id.optional(),
    name: field.name,
    connectionId: field.id,
    source: sourceSchema,
    settings: importInputSchema.shape.settings.default({}),
  }),
  async (context, { datasetId, name, settings, ...from }) => {
    await authoriseReading(context, datasetId, from.connectionId);
    return requestImport(context, { datasetId, input: { name, settings, from } }, (tx) =>
      refuseTakenNames(tx, datasetId, [name]),
    );
  },
);
