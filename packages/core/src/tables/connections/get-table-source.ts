import { sourceSchema } from '@emend/connectors/schema';
import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseReload } from '../reload/reload-request';
import { importInputSchema } from '../uploads/start-import';
import { readGranted } from './list-granted';
import { originOf } from './origin';

/** What a refresh reads, what the source last said of its columns, and how the last refresh went. */
export const getTableSource = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { db } = context;
  const { datasetId, load } = (await authoriseReload(context, tableId)).table;
  await authoriseDataset(context, datasetId, 'manage');
  const [stored, connections, run, upload] = await Promise.all([
    db.tableSource.findUnique({ where: { tableId }, include: { connection: { select: { name: true } } } }),
    readGranted(context, { datasetId }),
    db.run.findFirst({ where: { tableId, kind: 'import' }, orderBy: { id: 'desc' } }),
    db.upload.findFirst({ where: { imports: { some: { tableId, version: load.version } } } }),
  ]);
  return {
    datasetId,
    connections,
    source: stored && {
      connectionId: stored.connectionId,
      connection: stored.connection.name,
      source: sourceSchema.parse(stored.source),
      settings: importInputSchema.shape.settings.parse(stored.settings),
      shape: (upload && originOf(upload)?.shape) ?? null,
    },
    run: run && importInputSchema.parse(run.input).refresh ? summariseRun(run) : null,
  };
});
