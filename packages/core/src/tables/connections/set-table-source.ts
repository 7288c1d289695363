import { sourceSchema } from '@emend/connectors/schema';
import { z } from 'zod';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseReload } from '../reload/reload-request';
import { importInputSchema } from '../uploads/start-import';
import { authoriseReading } from './reach';

/** Says what a refresh will read, or with null, that the table has no source. It loads nothing. */
export const setTableSource = defineUseCase(
  z.object({
    tableId: field.id,
    from: z
      .object({
        connectionId: field.id,
        source: sourceSchema,
        settings: importInputSchema.shape.settings.default({}),
      })
      .nullable(),
  }),
  async (context, { tableId, from }) => {
    const { table } = await authoriseReload(context, tableId);
    const sources = context.db.tableSource;
    if (!from) return void (await sources.deleteMany({ where: { tableId } }));
    await authoriseReading(context, table.datasetId, from.connectionId);
    await sources.upsert({ where: { tableId }, create: { ...from, tableId }, update: from });
  },
);
