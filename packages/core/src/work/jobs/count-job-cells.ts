import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { definitionSchema } from './definition';
import { countCells, selectCells } from './job-cells';

/** A cell that several selections choose counts once. */
export const countJobCells = defineUseCase(
  z.object({ datasetId: field.id, cells: definitionSchema.shape.cells }),
  async (context, { datasetId, cells }) => {
    await authoriseDataset(context, datasetId, 'manage');
    const tables = await readHeads(context, datasetId);
    return { cellCount: countCells(await selectCells(context, tables, cells)) };
  },
);
