import { z } from 'zod';
import { defineUseCase, field } from '../../platform/use-case';
import { readWriteBackCells } from './read-cells';

/** The cells that were written, that were already so, or that the source would not take. Columns have the source's names. */
export const listWriteBackCells = defineUseCase(
  z.object({
    tableId: field.id,
    writeBackId: field.id,
    show: z.enum(['written', 'already', 'conflicts']).optional(),
    offset: field.index.default(0),
    limit: field.index.max(1000).default(50),
  }),
  async (context, { tableId, writeBackId, show, offset, limit }) => {
    const { key, changes } = await readWriteBackCells(context, tableId, writeBackId);
    const groupOf = (status: string) => (status === 'written' || status === 'already' ? status : 'conflicts');
    const shown = changes.filter(({ status }) => !show || groupOf(status) === show);
    return { key, count: shown.length, cells: shown.slice(offset, offset + limit) };
  },
);
