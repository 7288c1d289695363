import { z } from 'zod';
import { authorise } from '../access/authorise';
import { defineUseCase, field } from '../use-case';

/** Deletes the table's whole dataset, with its ledger and its files. This is the one thing that cannot be undone. */
export const deleteDataset = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { datasetId } = (await authorise(context, tableId, 'manage')).table;
  await context.db.$transaction(async (tx) => {
    const imports = await tx.import.findMany({
      where: { changeset: { table: { datasetId } } },
      select: { uploadId: true },
    });
    await tx.dataset.deleteMany({ where: { id: datasetId } });
    await tx.upload.deleteMany({ where: { id: { in: imports.map(({ uploadId }) => uploadId) } } });
  });
});
