import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import { defineUseCase, field } from '../../platform/use-case';

/** Its tables keep their own names. */
export const renameDataset = defineUseCase(
  z.object({ datasetId: field.id, name: field.name }),
  async (context, { datasetId, name }) => {
    await authoriseDataset(context, datasetId, 'manage');
    await context.db.dataset.updateMany({ where: { id: datasetId }, data: { name } });
  },
);
