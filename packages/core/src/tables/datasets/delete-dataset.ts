import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import { allowLongQueries } from '../../platform/services/database';
import { defineUseCase, field } from '../../platform/use-case';

/** Deletes a dataset, with its tables, their ledgers and their files. This is the one thing that cannot be undone. */
export const deleteDataset = defineUseCase(
  z.object({ datasetId: field.id }),
  async (context, { datasetId }) => {
    await authoriseDataset(context, datasetId, 'manage');
    await context.db.$transaction(async (tx) => {
      await allowLongQueries(tx);
      const imports = await tx.import.findMany({
        where: { changeset: { table: { datasetId } } },
        select: { uploadId: true },
      });
      await tx.dataset.deleteMany({ where: { id: datasetId } });
      await tx.upload.deleteMany({ where: { id: { in: imports.map(({ uploadId }) => uploadId) } } });
    });
  },
);
