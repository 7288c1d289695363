import { z } from 'zod';
import { asSeenBy, authoriseDataset, noSuchDataset } from '../../access/authorise';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';

/** A dataset's tables as the actor may see them, and what the actor may do there. */
export const getDataset = defineUseCase(z.object({ datasetId: field.id }), async (context, { datasetId }) => {
  const { viewer, can } = await authoriseDataset(context, datasetId, 'browse');
  const [dataset, tables] = await Promise.all([
    context.db.dataset.findUnique({ where: { id: datasetId } }),
    readHeads(context, datasetId),
  ]);
  if (!dataset) throw noSuchDataset();
  return {
    id: dataset.id,
    name: dataset.name,
    can,
    /** Changes with any of its tables, for pages whose figures are worked out from them. */
    stamp: tables.map(({ version }) => version).join(),
    tables: tables.map((table) => ({
      id: table.id,
      name: table.name,
      isReference: table.isReference,
      rowCount: table.rowCount,
      columns: asSeenBy(table, viewer).columns.map(({ id, title, isProtected }) => ({
        id,
        title,
        isProtected,
      })),
    })),
  };
});
