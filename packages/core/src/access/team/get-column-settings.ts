import { z } from 'zod';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseDataset } from '../authorise';

/** Which columns of each table are protected, and from whom they are hidden. None is hidden from an admin. */
export const getColumnSettings = defineUseCase(
  z.object({ datasetId: field.id }),
  async (context, { datasetId }) => {
    await authoriseDataset(context, datasetId, 'manage');
    return (await readHeads(context, datasetId)).map(({ id, name, columns }) => ({
      id,
      name,
      columns: columns.map(({ id, title, isProtected, hiddenFrom }) => ({
        id,
        title,
        isProtected,
        hiddenFrom,
      })),
    }));
  },
);
